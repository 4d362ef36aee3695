package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.iceberg.schema.RowAddress;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.flink.TableLoader;

/** A statement that changes the rows that its scan selects. */
public enum Modification {
    DELETE(TableProperties.DELETE_ISOLATION_LEVEL),
    UPDATE(TableProperties.UPDATE_ISOLATION_LEVEL);

    private final String isolationProperty;

    Modification(String isolationProperty) {
        this.isolationProperty = isolationProperty;
    }

    /** The columns of the rows that the statement needs from the planner. */
    public List<Column> columns(RowType table) {
        List<Column> columns = new ArrayList<>();
        if (this == UPDATE) {
            for (RowType.RowField field : table.getFields()) {
                columns.add(Column.physical(field.getName(), DataTypes.of(field.getType())));
            }
        }
        columns.addAll(RowAddress.columns());
        return columns;
    }

    /**
     * Throws a {@code ValidationException} if the statement cannot set these columns of a table.
     */
    public void check(Table table, List<Column> updated) {
        if (table instanceof BaseMetadataTable) {
            throw new ValidationException("Cannot change the metadata table " + table.name());
        }
        RowAddress.addTo(table.schema());
        if (TableUtil.formatVersion(table) < 2) {
            throw new ValidationException(
                    "%s needs a 'format-version' of 2 or more, and that of %s is 1"
                            .formatted(this, table.name()));
        }
        for (Column column : updated) {
            if (table.schema().identifierFieldNames().contains(column.getName())) {
                throw new ValidationException(
                        "Cannot update %s, which is in the primary key of %s. Delete the row, and insert another."
                                .formatted(Excerpts.quote(column.getName()), table.name()));
            }
        }
    }

    /**
     * Ends a batch job whose rows have the {@link #columns}. It must read no older table than this.
     */
    public DataStreamSink<?> apply(
            DataStream<RowData> rows, TableLoader loader, Table table, WriteSettings settings) {
        Snapshot start = table.currentSnapshot();
        ChangeCommit commit =
                new ChangeCommit(
                        UUID.randomUUID().toString(),
                        start == null ? 0 : start.sequenceNumber(),
                        "serializable".equalsIgnoreCase(table.properties().get(isolationProperty)));
        SpillDirectories spill =
                SpillDirectories.of(rows.getExecutionEnvironment().getConfiguration());
        DataStream<byte[]> changes =
                rows.transform(
                        this + " " + table.name(),
                        PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                        new ChangeWriter(table, this == UPDATE ? settings : null, spill));
        changes.getTransformation().setParallelism(rows.getParallelism(), false);
        return changes.global()
                .sinkTo(new ChangeSink(loader, settings, commit))
                .name("Commit to " + table.name())
                .setParallelism(1);
    }
}
