package io.github.flinkvariant.internal.connector.sink;

import io.github.flinkvariant.internal.connector.listing.Directories;
import io.github.flinkvariant.internal.connector.publish.Upload;
import io.github.flinkvariant.internal.connector.publish.UploadStream;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;

/** The files that one subtask has open, one for each partition, and those that it has finished. */
final class PartFiles implements ClusteringWriter.Files<String>, AutoCloseable {
    /** What S3 allows for a key. */
    private static final int MAX_PATH_BYTES = 1024;

    private final Function<String, Path> pathOf;
    private final FileEncoding.Writers writers;
    private final long fileSize;
    private final SinkMetrics metrics;

    /** Unique among all subtasks, attempts and jobs, so that the writer needs no state. */
    private final String prefix = "part-" + UUID.randomUUID() + "-";

    private final Map<String, PartFile> open = new HashMap<>();
    private final List<FileSinkCommittable> finished = new ArrayList<>();
    private long started;

    private static final class PartFile {
        final UploadStream out;
        final BulkWriter<RowData> writer;
        long rows;

        PartFile(UploadStream out, BulkWriter<RowData> writer) {
            this.out = out;
            this.writer = writer;
        }
    }

    /** {@code pathOf} takes a file's partition and its name without a suffix, as one path. */
    PartFiles(
            Function<String, Path> pathOf,
            FileEncoding.Writers writers,
            long fileSize,
            SinkMetrics metrics) {
        this.pathOf = pathOf;
        this.writers = writers;
        this.fileSize = fileSize;
        this.metrics = metrics;
    }

    /** Starts a file if the partition has none, or a full one. */
    @Override
    public void write(String partition, RowData row) throws IOException {
        PartFile file = open.get(partition);
        if (file == null || (file.rows > 0 && file.out.getPos() >= fileSize)) {
            finish(partition);
            file = start(partition);
        }
        file.writer.addElement(row);
        file.rows++;
    }

    @Override
    public long memory() {
        return writers.memory();
    }

    @Override
    public void reserve(long bytes) {
        writers.reserve(bytes);
    }

    /** Hands over the files that have been finished since this was last called. */
    List<FileSinkCommittable> takeFinished() {
        List<FileSinkCommittable> taken = List.copyOf(finished);
        finished.clear();
        return taken;
    }

    /** Discards the files that have not been handed over. */
    @Override
    public void close() {
        writers.close();
        open.values().forEach(file -> IOUtils.closeQuietly(file.out));
        for (FileSinkCommittable file : finished) {
            IOUtils.closeQuietly(Committables.upload(file)::discard);
        }
    }

    private PartFile start(String partition) throws IOException {
        Path path = pathOf.apply(partition + prefix + started++);
        int bytes = path.getPath().getBytes(StandardCharsets.UTF_8).length;
        if (bytes > MAX_PATH_BYTES && !Directories.isLocal(path)) {
            throw new IOException(
                    "The partition %s is too long: its files' paths would have %d bytes, and the limit is %d."
                            .formatted(Excerpts.quote(partition), bytes, MAX_PATH_BYTES));
        }
        UploadStream out = new UploadStream(path);
        PartFile file = new PartFile(out, writers.create(out));
        open.put(partition, file);
        return file;
    }

    @Override
    public void finish(String partition) throws IOException {
        PartFile file = open.get(partition);
        if (file != null) {
            file.writer.finish();
            Upload upload = file.out.finish(file.rows);
            open.remove(partition);
            metrics.count(upload);
            finished.add(new FileSinkCommittable(partition, upload));
        }
    }
}
