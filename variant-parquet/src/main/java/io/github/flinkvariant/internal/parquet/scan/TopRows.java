package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroup;
import io.github.flinkvariant.internal.parquet.read.RowGroupScan;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;

/** The first rows by one key, among the row groups so far. */
final class TopRows {
    private static final byte[] NO_BYTES = {};

    /** Entries are ordered by rank, by which nulls come first or last, and then by their value. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never tested for equality.
    private record Entry(long group, int row, int rank, long number, byte[] bytes) {}

    private final TopSelector.Top top;
    private final ScanInput input;
    private final Vector.Form form;
    private final int direction;

    /** Its head is the last in the order. */
    private final PriorityQueue<Entry> first = new PriorityQueue<>((a, b) -> compare(b, a));

    /**
     * The number of the current row group, and its rows that are in the queue or do not convert.
     */
    private long current;

    private final BitSet chosen = new BitSet();

    /** The current group's rows outside the queue that tie with its head. */
    private final BitSet ties = new BitSet();

    /** NaN has no place in Flink's order, so after one the result depends on every row. */
    private boolean hasSeenNaN;

    TopRows(TopSelector.Top top, VectorType type) {
        this.top = top;
        this.input = new ScanInput(top.key(), type);
        this.form = type.form();
        this.direction = top.descending() ? -1 : 1;
    }

    /** Whether statistics show that all rows of a group come after those kept. */
    boolean outranks(ParquetFile file, RowGroup group) {
        InputSummary summary =
                first.size() < top.count() ? null : InputSummary.of(file, group, input);
        if (summary == null || (summary.values() < group.rowCount() && top.nullsFirst())) {
            return false;
        }
        return placeOf(summary.bounds(), top.descending() ? 1 : 0) > 0;
    }

    /** Returns the candidates that are among the first, tie with the last, or fail to convert. */
    BitSet add(ParquetFile file, RowGroup group, BitSet candidates) {
        if (hasSeenNaN || candidates.isEmpty()) {
            return candidates;
        }
        current++;
        chosen.clear();
        ties.clear();
        VectorBatches batches =
                new VectorBatches(file, new RowGroupScan(group, candidates), List.of(input));
        while (!hasSeenNaN && batches.next()) {
            add(batches);
        }
        BitSet rows = (BitSet) chosen.clone();
        rows.or(ties);
        return hasSeenNaN ? candidates : rows;
    }

    private void add(VectorBatches batch) {
        Vector keys = batch.values(0);
        int count = batch.count();
        for (int step = 0; step < count; step++) {
            // Keys often ascend with the rows, and then few get past those seen first.
            int i = top.descending() ? count - 1 - step : step;
            hasSeenNaN |=
                    form == Vector.Form.FLOATING
                            && Double.isNaN(Double.longBitsToDouble(keys.values[i]));
            if (keys.isFailure(i)) {
                chosen.set(batch.row(i));
                continue;
            }
            int place = first.size() < top.count() ? -1 : placeOf(keys, i);
            if (place == 0) {
                ties.set(batch.row(i));
            } else if (place < 0) {
                keep(batch.row(i), keys, i);
            }
        }
    }

    private void keep(int row, Vector keys, int index) {
        byte[] bytes = NO_BYTES;
        if (form == Vector.Form.BINARY) {
            int start = keys.offset(index);
            bytes = Arrays.copyOfRange(keys.bytes(index), start, start + keys.length(index));
        }
        first.add(new Entry(current, row, rankOf(keys, index), numberOf(keys, index), bytes));
        chosen.set(row);
        if (first.size() > top.count()) {
            Entry dropped = first.remove();
            boolean tied = compare(dropped, first.element()) == 0;
            if (!tied) {
                ties.clear();
            }
            if (dropped.group == current) {
                chosen.clear(dropped.row);
                ties.set(dropped.row, tied);
            }
        }
    }

    /** Compares a key with the last that is kept. */
    private int placeOf(Vector keys, int index) {
        boolean binary = form == Vector.Form.BINARY;
        int start = binary ? keys.offset(index) : 0;
        return compare(
                rankOf(keys, index),
                numberOf(keys, index),
                binary ? keys.bytes(index) : NO_BYTES,
                start,
                binary ? start + keys.length(index) : 0,
                first.element());
    }

    private int rankOf(Vector keys, int index) {
        return !keys.nulls[index] ? 0 : top.nullsFirst() ? -1 : 1;
    }

    private long numberOf(Vector keys, int index) {
        long value = keys.values[index];
        // Adding zero makes the two zeros tie.
        return form == Vector.Form.FLOATING
                ? LongRanges.placeOf(Double.longBitsToDouble(value) + 0.0)
                : value;
    }

    private int compare(Entry left, Entry right) {
        return compare(left.rank, left.number, left.bytes, 0, left.bytes.length, right);
    }

    private int compare(int rank, long number, byte[] bytes, int start, int end, Entry other) {
        if (rank != other.rank) {
            return rank - other.rank;
        }
        return direction
                * (form == Vector.Form.BINARY
                        ? Arrays.compareUnsigned(
                                bytes, start, end, other.bytes, 0, other.bytes.length)
                        : Long.compare(number, other.number));
    }
}
