package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import java.util.Arrays;

/**
 * The DELTA_BINARY_PACKED encoding, and an estimate of what it would take.
 *
 * <p>The narrowest packing leaves a codec nothing to find, as each block has its own width and
 * base. So before a codec with an entropy coder, small deltas get a fixed base and a width that is
 * aligned to bytes. Equal deltas are then equal bytes, and the common ones cost the least.
 */
final class DeltaEncoder {
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK = 32;
    private static final int BLOCK = MINIBLOCKS * MINIBLOCK;
    private static final int ESTIMATED_VALUES = 1024;

    private final boolean aligns;
    private final long[] deltas = new long[BLOCK];

    DeltaEncoder(boolean aligns) {
        this.aligns = aligns;
    }

    /** Writes INT32 values, whose deltas wrap around at 32 bits. */
    void writeInts(int[] values, int count, ByteBuilder out) {
        writeHeader(count, values[0], out);
        for (int start = 1; start < count; start += BLOCK) {
            int length = Math.min(BLOCK, count - start);
            for (int i = 0; i < length; i++) {
                int wrapped = values[start + i] - values[start + i - 1];
                deltas[i] = wrapped;
            }
            writeBlock(length, out);
        }
    }

    void writeLongs(long[] values, int count, ByteBuilder out) {
        writeHeader(count, values[0], out);
        for (int start = 1; start < count; start += BLOCK) {
            int length = Math.min(BLOCK, count - start);
            for (int i = 0; i < length; i++) {
                deltas[i] = values[start + i] - values[start + i - 1];
            }
            writeBlock(length, out);
        }
    }

    /** The mean bits for each value, judged by the first ones. */
    static double estimateBits(long[] values, int count) {
        int end = Math.min(count, ESTIMATED_VALUES);
        double bits = 0;
        for (int start = 1; start < end; start += MINIBLOCK) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = start; i < Math.min(end, start + MINIBLOCK); i++) {
                min = Math.min(min, values[i] - values[i - 1]);
                max = Math.max(max, values[i] - values[i - 1]);
            }
            // A miniblock is padded to its full length.
            bits += MINIBLOCK * widthOf(max - min);
        }
        return bits / end;
    }

    private void writeHeader(int count, long first, ByteBuilder out) {
        BitPacker.writeVarint(BLOCK, out);
        BitPacker.writeVarint(MINIBLOCKS, out);
        BitPacker.writeVarint(count, out);
        BitPacker.writeVarint(zigzag(first), out);
    }

    private void writeBlock(int length, ByteBuilder out) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < length; i++) {
            min = Math.min(min, deltas[i]);
            max = Math.max(max, deltas[i]);
        }
        int signedWidth = widthOf(zigzag(min) | zigzag(max));
        boolean aligned = aligns && min != max && signedWidth <= Byte.SIZE;
        int leastWidth = aligned ? BitPacker.alignedWidth(signedWidth) : 0;
        long base = aligned ? -1L << (leastWidth - 1) : min;
        Arrays.fill(deltas, length, BLOCK, base);
        BitPacker.writeVarint(zigzag(base), out);
        int widths = out.size();
        out.writeInt(0);
        for (int start = 0; start < length; start += MINIBLOCK) {
            long bits = 0;
            for (int i = start; i < start + MINIBLOCK; i++) {
                deltas[i] -= base;
                bits |= deltas[i];
            }
            int width = Math.max(leastWidth, widthOf(bits));
            out.array()[widths++] = (byte) width;
            BitPacker.pack(deltas, start, start + MINIBLOCK, width, out);
        }
    }

    private static long zigzag(long value) {
        return value << 1 ^ value >> (Long.SIZE - 1);
    }

    private static int widthOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
