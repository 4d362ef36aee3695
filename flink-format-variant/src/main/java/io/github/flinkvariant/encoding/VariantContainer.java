package io.github.flinkvariant.encoding;

import org.jspecify.annotations.Nullable;

/** The layout that objects and arrays share: a count, field ids, offsets, then the values. */
sealed class VariantContainer permits VariantObject, VariantArray {
    final VariantMetadata metadata;
    final byte[] bytes;
    final int count;
    final int idWidth;
    final int idsStart;
    final int dataStart;
    final int dataSize;

    private final int depth;
    private final int offsetWidth;
    private final int offsetsStart;

    /** The value's view has checked that the header and offsets lie before {@code end}. */
    VariantContainer(VariantMetadata metadata, byte[] bytes, int start, int end, int depth) {
        VariantLimits.checkDepth(depth);
        byte header = bytes[start];
        int countWidth = Headers.countWidth(header);
        this.metadata = metadata;
        this.bytes = bytes;
        this.depth = depth;
        this.count = Bytes.getUnsigned(bytes, start + 1, countWidth);
        this.idWidth = Headers.idWidth(header);
        this.offsetWidth = Headers.offsetWidth(header);
        this.idsStart = start + 1 + countWidth;
        this.offsetsStart = idsStart + count * idWidth;
        this.dataStart = offsetsStart + (count + 1) * offsetWidth;
        this.dataSize = end - dataStart;
    }

    /** The object or array that a value is, or null for a scalar. */
    static @Nullable VariantContainer of(VariantValue value) {
        if (value.type() == VariantType.OBJECT) {
            return value.asObject();
        }
        return value.type() == VariantType.ARRAY ? value.asArray() : null;
    }

    /** As {@link #of}, for a child whose bytes are known to be well-formed. */
    final @Nullable VariantContainer containerBetween(int from, int to) {
        return Headers.isContainer(bytes[dataStart + from])
                ? new VariantContainer(metadata, bytes, dataStart + from, dataStart + to, depth + 1)
                : null;
    }

    final boolean isObject() {
        return idWidth > 0;
    }

    /** The unchecked id of a field's key. */
    final int idAt(int index) {
        return Bytes.getUnsigned(bytes, idsStart + index * idWidth, idWidth);
    }

    /** A child of a container whose values lie in order, as those of a canonical one do. */
    final VariantValue childAt(int index) {
        return valueBetween(offsetAt(index), offsetAt(index + 1));
    }

    final int offsetAt(int index) {
        int offset = Bytes.getUnsigned(bytes, offsetsStart + index * offsetWidth, offsetWidth);
        if (offset < 0 || offset > dataSize) {
            throw VariantException.malformed("an offset lies outside its object or array");
        }
        return offset;
    }

    final VariantValue valueBetween(int from, int to) {
        return new VariantValue(metadata, bytes, dataStart + from, dataStart + to, depth + 1);
    }
}
