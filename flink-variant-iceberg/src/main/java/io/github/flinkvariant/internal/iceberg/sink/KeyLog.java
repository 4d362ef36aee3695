package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.connector.sink.WaitingRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.MathUtils;

/**
 * What has happened to each key since the last checkpoint. A batch job has only one, so the log
 * moves to the disk as it grows, and is read back in many small parts.
 */
final class KeyLog implements Closeable {
    /** In place of a file's number, for a key that was deleted. */
    static final int NO_FILE = -1;

    private static final int PARTS = 512;

    /** Takes what the log comes to. */
    interface Outcome {
        /** Called once for each key. */
        void changed(RowData key) throws IOException;

        /** Called for each row that a later change of its key has replaced. */
        void superseded(int file, int position);
    }

    private record Place(int file, int position) {}

    private final List<RowData.FieldGetter> fromRow = new ArrayList<>();
    private final List<RowData.FieldGetter> fromEntry = new ArrayList<>();
    private final WaitingRows<Integer> entries;
    private final JoinedRowData entry = new JoinedRowData();

    KeyLog(RowType rowType, RowType keyType, SpillDirectories spill) {
        for (RowType.RowField field : keyType.getFields()) {
            fromRow.add(
                    RowData.createFieldGetter(
                            field.getType(), rowType.getFieldIndex(field.getName())));
            fromEntry.add(RowData.createFieldGetter(field.getType(), fromEntry.size()));
        }
        LogicalType[] types =
                Stream.concat(
                                keyType.getChildren().stream(),
                                Stream.of(new IntType(), new IntType()))
                        .toArray(LogicalType[]::new);
        this.entries = new WaitingRows<>(RowType.of(types), spill);
    }

    /** Notes that a row was written to a place, or with {@link #NO_FILE} that it was deleted. */
    void add(RowData row, int file, int position) throws IOException {
        RowData key = key(fromRow, row);
        entries.add(
                Math.floorMod(MathUtils.bitMix(key.hashCode()), PARTS),
                entry.replace(key, GenericRowData.of(file, position)));
    }

    long heapBytes() {
        return entries.heapBytes();
    }

    void spill() throws IOException {
        entries.spill();
    }

    /** Empties the log. */
    void drain(Outcome outcome) throws IOException {
        int width = fromEntry.size();
        for (Integer part : entries.partitions()) {
            Map<RowData, Place> latest = new HashMap<>();
            entries.drain(
                    part,
                    (unused, logged) -> {
                        RowData key = key(fromEntry, logged);
                        Place earlier =
                                latest.put(
                                        key,
                                        new Place(logged.getInt(width), logged.getInt(width + 1)));
                        if (earlier == null) {
                            outcome.changed(key);
                        } else if (earlier.file() != NO_FILE) {
                            outcome.superseded(earlier.file(), earlier.position());
                        }
                    });
        }
    }

    @Override
    public void close() throws IOException {
        entries.close();
    }

    private static RowData key(List<RowData.FieldGetter> getters, RowData row) {
        GenericRowData key = new GenericRowData(getters.size());
        for (int i = 0; i < getters.size(); i++) {
            key.setField(i, getters.get(i).getFieldOrNull(row));
        }
        return key;
    }
}
