package io.github.flinkvariant.compaction;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Finds a table's files. */
@Internal
public final class DataFiles {
    private DataFiles() {}

    /**
     * The files that a reader of the directory sees, in the order of their names: all below it but
     * for names that start with a dot or an underscore. A missing directory has none.
     */
    public static List<DataFile> list(Path root) throws IOException {
        return list(root, name -> {});
    }

    /** Also reports the hidden names that it leaves out, but for empty files such as markers. */
    public static List<DataFile> list(Path root, Consumer<String> hidden) throws IOException {
        List<DataFile> files = new ArrayList<>();
        if (isFile(root)) {
            FileStatus status = root.getFileSystem().getFileStatus(root);
            files.add(new DataFile("", status.getLen(), status.getModificationTime()));
        } else {
            collect(root, "", files, hidden);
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
        return Directories.isLocal(path)
                ? new Path("file:" + new File(path.getPath()).getCanonicalPath())
                : path.makeQualified(path.getFileSystem());
    }

    /** Unlike {@code new Path(root, name)}, this takes no colon in the name for a scheme. */
    public static Path resolve(Path root, String name) {
        return new Path(root + "/" + name);
    }

    private static void collect(
            Path directory, String prefix, List<DataFile> files, Consumer<String> hidden)
            throws IOException {
        for (Directories.Entry entry : Directories.list(directory)) {
            String name = entry.name();
            if (name.startsWith(".") || name.startsWith("_")) {
                if (entry.isDirectory() || entry.size() > 0) {
                    hidden.accept(prefix + name);
                }
            } else if (entry.isDirectory()) {
                collect(resolve(directory, name), prefix + name + "/", files, hidden);
            } else {
                files.add(new DataFile(prefix + name, entry.size(), entry.modified()));
            }
        }
    }
}
