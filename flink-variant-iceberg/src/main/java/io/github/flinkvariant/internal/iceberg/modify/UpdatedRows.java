package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.write.PartitionFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.jspecify.annotations.Nullable;

/** Writes the new versions of rows. Each keeps its id, and inherits the number of the commit. */
final class UpdatedRows implements Closeable {
    private final boolean keepsLineage;
    private final ProjectedRowData columns;
    private final JoinedRowData joined = new JoinedRowData();
    private final PartitionFiles files;
    private final ClusteringWriter<PartitionKey> rows;

    UpdatedRows(Table table, WriteSettings settings, SpillDirectories spill, TaskInfo task) {
        this.keepsLineage = TableUtil.supportsRowLineage(table);
        WriteSettings stored = keepsLineage ? settings.withRowLineage() : settings;
        this.columns =
                ProjectedRowData.from(
                        IntStream.range(0, settings.rowType().getFieldCount()).toArray());
        this.files = new PartitionFiles(table, stored, task);
        this.rows = new ClusteringWriter<>(files, stored.rowType(), spill);
    }

    /** The row starts with the table's columns. */
    void write(RowData row, @Nullable Long rowId) throws IOException {
        RowData stored = columns.replaceRow(row);
        if (keepsLineage) {
            stored = joined.replace(stored, GenericRowData.of(rowId, null));
        }
        rows.write(files.partitionOf(stored), stored);
    }

    List<DataFile> finish() throws IOException {
        rows.flush();
        return files.takeFinished();
    }

    /** Deletes the files that have not been handed over. */
    @Override
    public void close() throws IOException {
        try (rows) {
            files.discard();
        }
    }
}
