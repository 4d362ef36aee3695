package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.shredding.rebuild.ColumnSearch;
import io.github.flinkvariant.internal.shredding.rebuild.ValueColumns;
import io.github.flinkvariant.internal.shredding.rebuild.VariantPrinter;
import io.github.flinkvariant.path.VariantPath;
import org.jspecify.annotations.Nullable;

/** Reads a path's values outside a typed column, a row at a time. Rows must ascend. */
interface UntypedValues {
    /** Sets an entry to a row's value, or returns false if the row has none. */
    boolean read(int row, VectorType type, Vector out, int index);

    /** After a row, one before which there is no further value. */
    default int nextRow() {
        return 0;
    }

    /** Sets an entry from a search's number of matches and the first, unless there is none. */
    static boolean set(
            int matches, @Nullable VariantValue first, VectorType type, Vector out, int index) {
        if (matches > 1) {
            type.setSeveral(out, index);
            return true;
        }
        return set(first, type, out, index);
    }

    private static boolean set(
            @Nullable VariantValue value, VectorType type, Vector out, int index) {
        if (value != null) {
            type.set(value, out, index);
        }
        return value != null;
    }

    /** At a path within the entries of a {@code value} column. */
    record Encoded(LeafColumn column, ValueColumns decoder, VariantPath rest)
            implements UntypedValues {
        @Override
        public boolean read(int row, VectorType type, Vector out, int index) {
            column.seek(row, 0, 0);
            if (!column.hasValue()) {
                return false;
            }
            decoder.startVariant(row, 0);
            return set(rest.find(decoder.decode(column.value())), type, out, index);
        }

        @Override
        public int nextRow() {
            return column.nextValueRow();
        }
    }

    /** At a path that leads into a shredded array, or may match many values. */
    record Searched(ColumnSearch search) implements UntypedValues {
        @Override
        public boolean read(int row, VectorType type, Vector out, int index) {
            return set(search.search(row), search.first(), type, out, index);
        }
    }

    /** As the JSON of any value. */
    record Printed(VariantPrinter printer) implements UntypedValues {
        @Override
        public boolean read(int row, VectorType type, Vector out, int index) {
            byte[] text = printer.print(row);
            if (text != null) {
                out.set(index, text, 0, text.length);
            }
            return text != null;
        }
    }

    /** As JSON where there is a shredded object or array, and else from another. */
    record PrintedIfTyped(Printed typed, @Nullable UntypedValues otherwise)
            implements UntypedValues {
        @Override
        public boolean read(int row, VectorType type, Vector out, int index) {
            UntypedValues source = typed.printer().isTyped(row) ? typed : otherwise;
            return source != null && source.read(row, type, out, index);
        }
    }

    /** Only where a column reaches a definition level, and else from another. */
    record Present(LeafColumn levels, int level, @Nullable UntypedValues otherwise)
            implements UntypedValues {
        @Override
        public boolean read(int row, VectorType type, Vector out, int index) {
            if (levels.seek(row, 0, 0) >= level) {
                out.set(index, 1);
                return true;
            }
            return otherwise != null && otherwise.read(row, type, out, index);
        }
    }
}
