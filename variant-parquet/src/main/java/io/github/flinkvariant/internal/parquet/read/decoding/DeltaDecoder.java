package io.github.flinkvariant.internal.parquet.read.decoding;

import org.apache.parquet.format.Type;
import org.apache.parquet.io.ParquetDecodingException;

/** Decodes DELTA_BINARY_PACKED integers. */
final class DeltaDecoder implements ValueDecoder {
    private final PageInput in;
    private final boolean narrow;
    private final int miniblocks;
    private final int miniblockValues;
    private long unstarted;
    private long previous;
    private long minDelta;

    /** Where the bit widths of the current block's remaining miniblocks are. */
    private int nextWidth;

    private int widthsEnd;
    private int width;
    private long bitPosition;
    private int left;

    DeltaDecoder(PageInput in, Type type) {
        long blockValues = in.readVarint();
        long parts = in.readVarint();
        long count = in.readVarint();
        if (parts <= 0
                || blockValues < parts
                || blockValues > Integer.MAX_VALUE
                || blockValues % (parts * Byte.SIZE) != 0
                || count < 0) {
            throw new ParquetDecodingException("A page's deltas have an invalid header");
        }
        this.in = in;
        this.narrow = type == Type.INT32;
        this.miniblocks = (int) parts;
        this.miniblockValues = (int) (blockValues / parts);
        this.previous = in.readZigZag();
        // The first value reads as a miniblock of one delta that is zero.
        this.left = (int) Math.min(count, 1);
        this.unstarted = count - left;
    }

    /** Decodes the lengths at the front of a page, and moves {@code in} to the bytes after them. */
    static DeltaDecoder ofLengths(PageInput in) {
        DeltaDecoder lengths = new DeltaDecoder(in.duplicate(), Type.INT32);
        DeltaDecoder skipper = new DeltaDecoder(in, Type.INT32);
        while (skipper.unstarted > 0) {
            skipper.startMiniblock();
        }
        return lengths;
    }

    /** The number of values that the page claims to have left. */
    long remaining() {
        return unstarted + left;
    }

    @Override
    public int read(long[] out, int count) {
        for (int done = 0; done < count; ) {
            if (left == 0) {
                startMiniblock();
            }
            int length = Math.min(left, count - done);
            in.unpack(bitPosition, width, out, done, done + length);
            long value = previous;
            for (int i = done; i < done + length; i++) {
                value += minDelta + out[i];
                out[i] = narrow ? (int) value : value;
            }
            previous = value;
            bitPosition += (long) length * width;
            left -= length;
            done += length;
        }
        return count;
    }

    @Override
    public byte[] bytes() {
        return in.bytes();
    }

    private void startMiniblock() {
        if (unstarted == 0) {
            throw new ParquetDecodingException("A page has fewer deltas than values");
        }
        if (nextWidth == widthsEnd) {
            minDelta = in.readZigZag();
            nextWidth = in.take(miniblocks);
            widthsEnd = nextWidth + miniblocks;
        }
        width = in.bytes()[nextWidth++] & 0xFF;
        if (width > Long.SIZE) {
            throw new ParquetDecodingException("A page packs its deltas in " + width + " bits");
        }
        left = (int) Math.min(unstarted, miniblockValues);
        unstarted -= left;
        // Some writers leave out the padding at the end of a page.
        long needed = ((long) left * width + Byte.SIZE - 1) / Byte.SIZE;
        long padded = Math.min((long) miniblockValues * width / Byte.SIZE, in.remaining());
        bitPosition = (long) in.take(Math.max(needed, padded)) * Byte.SIZE;
    }
}
