package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.write.PartitionFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.sink.IcebergStreamWriterMetrics;
import org.apache.iceberg.io.WriteResult;
import org.jspecify.annotations.Nullable;

/** Writes files for each partition that gets rows, and hands them all in at each checkpoint. */
final class AppendSinkWriter implements CommittingSinkWriter<RowData, WriteResult> {
    private final String tableName;
    private final PartitionFiles files;
    private final ClusteringWriter<PartitionKey> rows;
    private final IcebergStreamWriterMetrics metrics;

    /** A partition that must get a file, as long as no row has come. */
    private @Nullable StructLike replaced;

    AppendSinkWriter(
            Table table,
            WriteSettings settings,
            SpillDirectories spill,
            @Nullable StructLike replaced,
            WriterInitContext context) {
        this.tableName = table.name();
        this.files = new PartitionFiles(table, settings, context.getTaskInfo());
        this.rows = new ClusteringWriter<>(files, settings.rowType(), spill);
        this.metrics = new IcebergStreamWriterMetrics(context.metricGroup(), tableName);
        this.replaced = context.getTaskInfo().getIndexOfThisSubtask() == 0 ? replaced : null;
    }

    @Override
    public void write(RowData row, Context context) throws IOException {
        if (row.getRowKind() != RowKind.INSERT) {
            throw new IOException(
                    "Cannot append a row of the kind " + row.getRowKind() + " to " + tableName);
        }
        rows.write(files.partitionOf(row), row);
        replaced = null;
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        long start = System.nanoTime();
        rows.flush();
        if (endOfInput && replaced != null) {
            files.writeEmpty(replaced);
        }
        metrics.flushDuration(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    @Override
    public Collection<WriteResult> prepareCommit() {
        WriteResult result = WriteResult.builder().addDataFiles(files.takeFinished()).build();
        metrics.updateFlushResult(result);
        return List.of(result);
    }

    /** Deletes the files that no checkpoint has been told of. */
    @Override
    public void close() throws IOException {
        try (rows) {
            files.discard();
        }
    }
}
