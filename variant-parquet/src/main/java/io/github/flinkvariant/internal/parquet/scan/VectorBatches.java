package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroupScan;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the selected rows of one row group in batches, with a vector for each input. */
public final class VectorBatches implements ScanBatches {
    /** Ends a batch of large values that were converted one by one. */
    static final int MAX_COPIED_BYTES = 1 << 20;

    private final BitSet selected;
    private final InputReader[] readers;
    private final @Nullable Vector[] failures;
    private final int[] rows = new int[FlatColumn.MAX_SPAN];
    private int count;
    private int nextRow;

    public VectorBatches(ParquetFile file, RowGroupScan scan, List<ScanInput> inputs) {
        InputBinder binder = new InputBinder(file, scan);
        this.selected = scan.rows();
        this.readers = inputs.stream().map(binder::bind).toArray(InputReader[]::new);
        this.failures = new Vector[readers.length];
    }

    @Override
    public boolean next() {
        int first = selected.nextSetBit(nextRow);
        if (first < 0) {
            return false;
        }
        int end = first + Math.min(rows.length, selected.length() - first);
        for (InputReader reader : readers) {
            end = Math.min(end, reader.batchEnd(first));
        }
        listRows(first, end);
        visitUntyped();
        for (InputReader reader : readers) {
            reader.read(rows, count);
        }
        nextRow = rows[count - 1] + 1;
        return true;
    }

    @Override
    public int count() {
        return count;
    }

    /** The number in the row group of the batch's row at an index. */
    public int row(int index) {
        return rows[index];
    }

    @Override
    public Vector values(int input) {
        Vector vector = uncheckedValues(input);
        vector.checkText(0, count);
        vector.uncheckedText = false;
        return vector;
    }

    /** The {@link #row} at each index. The caller must not change them. */
    int[] rows() {
        return rows;
    }

    /** For a filter, which need check only the text that it passes. */
    Vector uncheckedValues(int input) {
        return readers[input].vector();
    }

    @Override
    public Vector failures(int input) {
        Vector vector = failures[input];
        if (vector == null) {
            vector = new Vector(rows.length);
            failures[input] = vector;
        }
        vector.resetToFailures(values(input), count);
        return vector;
    }

    @Override
    public void retain(int[] indexes, int size) {
        for (InputReader reader : readers) {
            reader.vector().retain(indexes, size);
        }
        for (int i = 0; i < size; i++) {
            rows[i] = rows[indexes[i]];
        }
        count = size;
    }

    private void listRows(int first, int end) {
        BitSet range = selected.get(first, end);
        if (range.cardinality() == end - first) {
            count = end - first;
            for (int i = 0; i < count; i++) {
                rows[i] = first + i;
            }
            return;
        }
        int size = 0;
        long[] words = range.toLongArray();
        for (int word = 0; word < words.length; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                rows[size++] = first + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        count = size;
    }

    /** All inputs take each row together, because they share cursors that only move forward. */
    private void visitUntyped() {
        int due = Integer.MAX_VALUE;
        for (InputReader reader : readers) {
            due = Math.min(due, reader.nextUntypedRow());
        }
        long copied = 0;
        for (int i = 0; i < count && due <= rows[count - 1]; i++) {
            i = firstFrom(due, i);
            due = Integer.MAX_VALUE;
            for (InputReader reader : readers) {
                copied += reader.visit(rows[i], i);
                due = Math.min(due, reader.nextUntypedRow());
            }
            if (copied > MAX_COPIED_BYTES) {
                count = i + 1;
            }
        }
    }

    /**
     * The first index from {@code start} on whose row is not before this one. There must be one.
     */
    private int firstFrom(int row, int start) {
        if (rows[start] >= row) {
            return start;
        }
        // Where no row between is left out, it lies this far on.
        int latest = Math.min(start + (row - rows[start]), count - 1);
        int found = rows[latest - 1] < row ? latest : Arrays.binarySearch(rows, start, latest, row);
        return found < 0 ? -found - 1 : found;
    }
}
