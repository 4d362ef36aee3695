package io.github.flinkvariant.compaction;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** Lists directories that other jobs are writing to. */
@Internal
public final class DataFiles {
    private static final int LISTING_ATTEMPTS = 100;

    private DataFiles() {}

    /**
     * The files that a reader of the directory sees, in the order of their names: all below it but
     * for names that start with a dot or an underscore. A missing directory has none.
     */
    public static List<DataFile> list(Path root) throws IOException {
        List<DataFile> files = new ArrayList<>();
        if (isFile(root)) {
            FileStatus status = root.getFileSystem().getFileStatus(root);
            files.add(new DataFile("", status.getLen(), status.getModificationTime()));
        } else {
            collect(root, "", files);
            files.sort(Comparator.comparing(DataFile::name));
        }
        return files;
    }

    public static boolean isFile(Path path) throws IOException {
        try {
            return !path.getFileSystem().getFileStatus(path).isDir();
        } catch (FileNotFoundException missing) {
            return false;
        }
    }

    /** One spelling for each place: with a scheme, and with local symbolic links followed. */
    public static Path absolute(Path path) throws IOException {
        FileSystem fileSystem = path.getFileSystem();
        return fileSystem.getUri().equals(LocalFileSystem.getLocalFsURI())
                ? new Path("file:" + new File(path.getPath()).getCanonicalPath())
                : path.makeQualified(fileSystem);
    }

    /** Unlike {@code new Path(root, name)}, this takes no colon in the name for a scheme. */
    public static Path resolve(Path root, String name) {
        return new Path(root + "/" + name);
    }

    /** All entries of one directory. A missing directory has none. */
    static List<FileStatus> entries(Path directory) throws IOException {
        FileSystem fileSystem = directory.getFileSystem();
        for (int attempt = 0; attempt < LISTING_ATTEMPTS; attempt++) {
            try {
                FileStatus[] entries = fileSystem.listStatus(directory);
                if (entries != null) {
                    return List.of(entries);
                }
            } catch (FileNotFoundException vanished) {
                // The local file system gives up on a listing if an entry is renamed meanwhile.
                if (attempt == LISTING_ATTEMPTS - 1) {
                    throw vanished;
                }
            }
            if (!fileSystem.exists(directory)) {
                return List.of();
            }
        }
        throw new IOException("Cannot list " + directory + ". Check its permissions.");
    }

    private static void collect(Path directory, String prefix, List<DataFile> files)
            throws IOException {
        for (FileStatus entry : entries(directory)) {
            String name = entry.getPath().getName();
            if (name.startsWith(".") || name.startsWith("_")) {
                continue;
            }
            if (entry.isDir()) {
                collect(resolve(directory, name), prefix + name + "/", files);
            } else {
                files.add(new DataFile(prefix + name, entry.getLen(), entry.getModificationTime()));
            }
        }
    }
}
