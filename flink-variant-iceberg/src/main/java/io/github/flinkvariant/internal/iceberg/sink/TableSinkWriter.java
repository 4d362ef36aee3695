package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.ColumnState;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.flink.sink.IcebergStreamWriterMetrics;
import org.apache.iceberg.io.WriteResult;

/** Hands in a subtask's files at each checkpoint, so its only state is how it shreds. */
final class TableSinkWriter
        implements CommittingSinkWriter<RowData, WriteResult>,
                StatefulSinkWriter<RowData, ColumnState> {
    private final CheckpointFiles files;
    private final IcebergStreamWriterMetrics metrics;
    private boolean endOfInput;

    TableSinkWriter(CheckpointFiles files, IcebergStreamWriterMetrics metrics) {
        this.files = files;
        this.metrics = metrics;
    }

    @Override
    public void write(RowData row, Context context) throws IOException {
        files.write(row);
    }

    /** Leaves the work to {@link #prepareCommit}, which always follows. */
    @Override
    public void flush(boolean endOfInput) {
        this.endOfInput = endOfInput;
    }

    @Override
    public Collection<WriteResult> prepareCommit() throws IOException {
        long start = System.nanoTime();
        WriteResult result = files.finish(endOfInput);
        metrics.flushDuration(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        metrics.updateFlushResult(result);
        return List.of(result);
    }

    @Override
    public List<ColumnState> snapshotState(long checkpointId) throws IOException {
        return ColumnState.of(files.schemas());
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
