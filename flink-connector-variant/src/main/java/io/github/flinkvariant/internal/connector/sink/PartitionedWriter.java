package io.github.flinkvariant.internal.connector.sink;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;

/**
 * Writes one subtask's rows to the directories of their partitions.
 *
 * <p>Every file ends at a checkpoint, so the only state is what the files taught about shredding.
 */
final class PartitionedWriter
        implements CommittingSinkWriter<RowData, FileSinkCommittable>,
                StatefulSinkWriter<RowData, ColumnState> {

    private final RowPartitioner partitions;
    private final ProjectedRowData stored;
    private final FileEncoding.Writers writers;
    private final PartFiles files;
    private final ClusteringWriter<String> rows;

    PartitionedWriter(FileLayout layout, Function<String, Path> pathOf, WriterInitContext context)
            throws IOException {
        this.partitions = layout.partitions();
        this.stored = partitions.newProjection();
        this.writers = layout.encoding().open(context);
        this.files =
                new PartFiles(
                        pathOf, writers, layout.fileSize(), new SinkMetrics(context.metricGroup()));
        this.rows =
                new ClusteringWriter<>(files, partitions.storedType(), layout.spillDirectories());
    }

    @Override
    public void write(RowData row, Context context) throws IOException {
        rows.write(partitions.getKey(row), stored.replaceRow(row));
    }

    /** Does nothing, as {@link #prepareCommit} always follows. */
    @Override
    public void flush(boolean endOfInput) {}

    @Override
    public Collection<FileSinkCommittable> prepareCommit() throws IOException {
        rows.flush();
        return files.takeFinished();
    }

    @Override
    public List<ColumnState> snapshotState(long checkpointId) throws IOException {
        return writers.snapshot();
    }

    void restore(Collection<ColumnState> state) {
        state.forEach(writers::restore);
    }

    @Override
    public void close() throws IOException {
        files.close();
        rows.close();
    }
}
