package io.github.flinkvariant.encoding;

import java.util.Objects;

/** A view of an array's elements. */
public final class VariantArray extends VariantContainer {
    VariantArray(VariantMetadata metadata, byte[] bytes, int start, int end, int depth) {
        super(metadata, bytes, start, end, depth);
    }

    public int size() {
        return count;
    }

    public VariantValue get(int index) {
        Objects.checkIndex(index, count);
        return valueBetween(offsetAt(index), offsetAt(index + 1));
    }
}
