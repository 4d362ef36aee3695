package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.compaction.DataFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * A hidden directory in the output, where a run's files wait until all of them are complete. A
 * sink's subtasks each commit on their own, so one's files would show though another fails later.
 *
 * <p>Every name in it starts with {@link #HIDDEN}, as Flink's search for partitions enters hidden
 * directories, and none ends in {@code .parquet}, which other engines look for.
 */
final class Staging implements AutoCloseable {
    static final String HIDDEN = "_";

    private final Path output;
    private final Path directory;
    private final FileSystem fileSystem;

    Staging(Path output) throws IOException {
        this.output = output;
        this.directory = DataFiles.resolve(output, HIDDEN + "ingest-" + UUID.randomUUID());
        this.fileSystem = output.getFileSystem();
    }

    Path directory() {
        return directory;
    }

    /** Moves the files to their places in the output. If one cannot be moved, none stays there. */
    List<DataFile> publish() throws IOException {
        List<DataFile> published = new ArrayList<>();
        fileSystem.mkdirs(output);
        try {
            if (fileSystem.exists(directory)) {
                publish(directory, "", published);
            }
        } catch (IOException | RuntimeException e) {
            for (DataFile file : published) {
                fileSystem.delete(file.in(output), false);
            }
            throw e;
        }
        return published;
    }

    @Override
    public void close() throws IOException {
        fileSystem.delete(directory, true);
    }

    private void publish(Path staged, String partition, List<DataFile> published)
            throws IOException {
        for (FileStatus entry : fileSystem.listStatus(staged)) {
            String name = partition + entry.getPath().getName().substring(HIDDEN.length());
            if (entry.isDir()) {
                fileSystem.mkdirs(DataFiles.resolve(output, name));
                publish(entry.getPath(), name + "/", published);
                continue;
            }
            if (!entry.getPath().getName().startsWith(HIDDEN)) {
                throw new IOException("The job has left a file unfinished: " + entry.getPath());
            }
            DataFile file =
                    new DataFile(name + ".parquet", entry.getLen(), entry.getModificationTime());
            if (!fileSystem.rename(entry.getPath(), file.in(output))) {
                throw new IOException("Cannot create " + file.in(output));
            }
            published.add(file);
        }
    }
}
