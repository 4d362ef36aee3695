package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.parquet.read.Dictionary;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import io.github.flinkvariant.internal.parquet.read.decoding.ValueDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ordinary column or a {@code typed_value} into a vector. A dictionary is converted once.
 */
final class LeafReader {
    private final FlatColumn column;
    private final @Nullable Kernel kernel;
    private final VectorType.LeafSetter setter;
    private final boolean checksText;
    private final Entry entry = new Entry();
    private @Nullable Vector dictionary;

    LeafReader(
            FlatColumn column,
            @Nullable Kernel kernel,
            VectorType.LeafSetter setter,
            boolean checksText) {
        this.column = column;
        this.kernel = kernel;
        this.setter = setter;
        this.checksText = checksText;
    }

    int batchEnd(int row) {
        return column.batchEnd(row);
    }

    void read(int[] rows, int count, Vector out) {
        out.reset();
        out.hasNulls = column.read(rows, count, out.values, out.nulls);
        Dictionary stored = column.dictionary();
        if (stored == null) {
            convert(out, column.bytes(), count);
            return;
        }
        if (dictionary == null) {
            dictionary = Vector.dictionaryOf(stored.size());
            for (int id = 0; id < stored.size(); id++) {
                dictionary.values[id] = stored.bits(id);
            }
            convert(dictionary, stored.bytes(), stored.size());
            dictionary.checkText(0, stored.size());
        }
        out.lookUp(dictionary, count);
    }

    private void convert(Vector vector, byte[] bytes, int count) {
        vector.sharedBytes = bytes;
        if (kernel != null && kernel.apply(vector.values, count)) {
            vector.uncheckedText = checksText;
            return;
        }
        entry.bytes = bytes;
        for (int i = 0; i < count; i++) {
            if (!vector.nulls[i]) {
                entry.bits = vector.values[i];
                setter.set(entry, vector, i);
            }
        }
    }

    private static final class Entry implements LeafValue {
        private long bits;
        private byte[] bytes = {};

        @Override
        public long bits() {
            return bits;
        }

        @Override
        public byte[] bytes() {
            return bytes;
        }

        @Override
        public int offset() {
            return ValueDecoder.offset(bits);
        }

        @Override
        public int length() {
            return ValueDecoder.length(bits);
        }
    }
}
