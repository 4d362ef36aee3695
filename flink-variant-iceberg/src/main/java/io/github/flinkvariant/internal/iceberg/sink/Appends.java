package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.write.PartitionFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import io.github.flinkvariant.internal.parquet.write.LearntSchemas;
import java.io.IOException;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.WriteResult;
import org.jspecify.annotations.Nullable;

/** Writes data files for each partition that gets rows. */
final class Appends implements CheckpointFiles {
    private final String tableName;
    private final PartitionFiles files;
    private final ClusteringWriter<PartitionKey> rows;

    /** A partition that must get a file, as long as no row has come. */
    private @Nullable StructLike replaced;

    Appends(
            Table table,
            WriteSettings settings,
            SpillDirectories spill,
            TaskInfo task,
            @Nullable StructLike replaced) {
        this.tableName = table.name();
        this.files = new PartitionFiles(table, settings, task);
        this.rows = new ClusteringWriter<>(files, settings.rowType(), spill);
        this.replaced = task.getIndexOfThisSubtask() == 0 ? replaced : null;
    }

    @Override
    public void write(RowData row) throws IOException {
        if (row.getRowKind() != RowKind.INSERT) {
            throw new IOException(
                    "Cannot append a row of the kind %s to %s. A changelog needs a primary key, and upserts."
                            .formatted(row.getRowKind(), tableName));
        }
        rows.write(files.partitionOf(row), row);
        replaced = null;
    }

    @Override
    public WriteResult finish(boolean endOfInput) throws IOException {
        rows.flush();
        if (endOfInput && replaced != null) {
            files.writeEmpty(replaced);
        }
        return WriteResult.builder().addDataFiles(files.takeFinished()).build();
    }

    @Override
    public LearntSchemas schemas() {
        return files.writers().schemas();
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            files.discard();
        }
    }
}
