package io.github.flinkvariant.encoding;

/** The layout that objects and arrays share: a count, field ids, offsets, then the values. */
abstract sealed class VariantContainer permits VariantObject, VariantArray {
    final VariantMetadata metadata;
    final byte[] bytes;
    final int count;
    final int idWidth;
    final int idsStart;
    final int dataSize;

    private final int depth;
    private final int offsetWidth;
    private final int offsetsStart;
    private final int dataStart;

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
