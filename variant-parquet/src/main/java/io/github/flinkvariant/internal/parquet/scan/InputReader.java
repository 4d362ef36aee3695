package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import org.jspecify.annotations.Nullable;

/**
 * Reads one input of a scan. Most of its values come from one column, in bulk. The others are found
 * row by row before that, and fill the column's nulls.
 */
final class InputReader {
    private final VectorType type;
    private final @Nullable LeafReader leaf;
    private final @Nullable UntypedValues untyped;
    private final Vector vector;
    private final Vector found;
    private final int[] foundAt;
    private int foundCount;
    private int nextUntypedRow;

    InputReader(VectorType type, @Nullable LeafReader leaf, @Nullable UntypedValues untyped) {
        this.type = type;
        this.leaf = leaf;
        this.untyped = untyped;
        this.vector = new Vector(FlatColumn.MAX_SPAN);
        this.foundAt = new int[untyped == null ? 0 : FlatColumn.MAX_SPAN];
        this.found = new Vector(foundAt.length);
    }

    Vector vector() {
        return vector;
    }

    /** The row before which a batch that starts at this one must end. */
    int batchEnd(int row) {
        return leaf == null ? Integer.MAX_VALUE : leaf.batchEnd(row);
    }

    /** A row before which {@link #visit} would do nothing. */
    int nextUntypedRow() {
        return untyped == null ? Integer.MAX_VALUE : nextUntypedRow;
    }

    /** Converts a row's untyped value, if it has one, and returns the bytes that this keeps. */
    int visit(int row, int index) {
        if (untyped == null || row < nextUntypedRow) {
            return 0;
        }
        boolean isThere = untyped.read(row, type, found, foundCount);
        nextUntypedRow = untyped.nextRow();
        if (!isThere) {
            return 0;
        }

        int size = type.form() == Vector.Form.BINARY ? found.length(foundCount) : 0;
        foundAt[foundCount++] = index;
        return size;
    }

    /** Fills the vector, after each of the rows has been visited. */
    void read(int[] rows, int count) {
        if (leaf == null) {
            vector.resetToNulls(count);
        } else {
            leaf.read(rows, count, vector);
        }
        for (int i = 0; i < foundCount; i++) {
            if (!vector.isNull(foundAt[i])) {
                throw VariantException.malformed("value and typed_value conflict, as both are set");
            }
            vector.copy(foundAt[i], found, i);
        }
        foundCount = 0;
        found.reset();
    }
}
