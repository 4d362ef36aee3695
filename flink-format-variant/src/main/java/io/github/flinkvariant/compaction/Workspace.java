package io.github.flinkvariant.compaction;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystem.WriteMode;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The job's own files, under {@code TO/_compaction}. Every name in it starts with an underscore:
 * Flink's search for partitions enters hidden directories, and skips only a hidden last name.
 */
final class Workspace {
    /** The directories of the workspace. */
    enum Area {
        /** One marker, of the run that may commit. It holds the landing directory's path. */
        RUNS("_runs"),
        /** Files that are being written, or that wait for their commit. */
        STAGED("_staged"),
        /** Merges whose output may be visible already. */
        INTENTS("_intents"),
        /** Merges whose output has become visible. */
        DONE("_done");

        private final String directory;

        Area(String directory) {
            this.directory = directory;
        }
    }

    private final Path root;
    private final FileSystem fileSystem;

    Workspace(Path to) throws IOException {
        this.root = DataFiles.resolve(to, "_compaction");
        this.fileSystem = to.getFileSystem();
    }

    Path path(Area area, String name) {
        return DataFiles.resolve(root, area.directory + "/_" + name);
    }

    /** The names in an area, in ascending order. */
    List<String> list(Area area) throws IOException {
        List<String> names = new ArrayList<>();
        for (Directories.Entry entry : Directories.list(DataFiles.resolve(root, area.directory))) {
            String name = entry.name();
            if (name.startsWith("_")) {
                names.add(name.substring(1));
            }
        }
        names.sort(null);
        return names;
    }

    boolean exists(Area area, String name) throws IOException {
        return fileSystem.exists(path(area, name));
    }

    /** A file's content, or null if another run has removed it since it was listed. */
    byte @Nullable [] read(Area area, String name) throws IOException {
        try (InputStream in = fileSystem.open(path(area, name))) {
            return in.readAllBytes();
        } catch (FileNotFoundException e) {
            if (exists(area, name)) {
                throw e;
            }
            return null;
        }
    }

    /** Writes a file that appears whole or not at all. */
    void write(Area area, String name, byte[] content) throws IOException {
        Path draft = path(Area.STAGED, name + ".draft");
        try (FSDataOutputStream out = fileSystem.create(draft, WriteMode.OVERWRITE)) {
            out.write(content);
            out.sync();
        }
        move(draft, path(area, name));
    }

    /**
     * Renames a file, unless this or another run has done so. A name only ever gets one content, so
     * it does not matter who wins. On an object store the copy may exist while the source remains.
     */
    void move(Path source, Path target) throws IOException {
        if (!fileSystem.exists(target)) {
            fileSystem.mkdirs(target.getParent());
            if (fileSystem.rename(source, target)) {
                return;
            }
            if (!fileSystem.exists(target)) {
                throw new IOException("Cannot rename " + source + " to " + target);
            }
        }
        delete(source);
    }

    void delete(Area area, String name) throws IOException {
        delete(path(area, name));
    }

    /** Makes sure that a file, on any file system, is gone. */
    static void delete(Path file) throws IOException {
        FileSystem fileSystem = file.getFileSystem();
        if (!fileSystem.delete(file, false) && fileSystem.exists(file)) {
            throw new IOException("Cannot delete " + file);
        }
    }
}
