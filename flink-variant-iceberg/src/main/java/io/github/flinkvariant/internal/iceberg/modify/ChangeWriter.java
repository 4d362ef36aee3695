package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.schema.RowAddress;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.InstantiationUtil;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * Notes where the rows of a statement lie and, for an {@code UPDATE}, writes their new versions. At
 * the end of its input it puts out its {@link Changes}, serialized.
 */
final class ChangeWriter extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<RowData, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private final Table table;
    private final @Nullable WriteSettings update;
    private final SpillDirectories spill;

    /** The index of a row's first {@link RowAddress} column. */
    private final int address;

    private final Changes changes = new Changes();
    private transient @Nullable UpdatedRows updated;

    /** {@code update} is null for a {@code DELETE}, whose rows have only their addresses. */
    ChangeWriter(Table table, @Nullable WriteSettings update, SpillDirectories spill) {
        this.table = SerializableTable.copyOf(table);
        this.update = update;
        this.spill = spill;
        this.address = update == null ? 0 : update.rowType().getFieldCount();
    }

    @Override
    public void open() {
        if (update != null) {
            updated = new UpdatedRows(table, update, spill, getRuntimeContext().getTaskInfo());
        }
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws IOException {
        RowData row = element.getValue();
        Changes.Removed removed =
                changes.removedFrom(row.getString(address + RowAddress.FILE).toString());
        removed.positions().add(Math.toIntExact(row.getLong(address + RowAddress.POSITION)));
        int idColumn = address + RowAddress.ROW_ID;
        Long rowId = row.isNullAt(idColumn) ? null : row.getLong(idColumn);
        if (rowId != null) {
            removed.rowIds().addLong(rowId);
        }
        if (updated != null) {
            updated.write(row, rowId);
        }
    }

    @Override
    public void endInput() throws IOException {
        if (updated != null) {
            changes.added().addAll(updated.finish());
        }
        output.collect(new StreamRecord<>(InstantiationUtil.serializeObject(changes)));
    }

    @Override
    public void close() throws Exception {
        if (updated != null) {
            updated.close();
        }
        super.close();
    }
}
