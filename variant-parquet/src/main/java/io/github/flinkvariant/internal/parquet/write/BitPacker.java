package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.encoding.Bytes;

/** Packs numbers of one width from the lowest bit up, as all of Parquet's encodings do. */
final class BitPacker {

    private BitPacker() {}

    /** Appends values of at most 32 bits. Their count is a multiple of 8. */
    static void pack(int[] values, int count, int width, ByteBuilder out) {
        int size = count / Byte.SIZE * width;
        int start = out.extend(size + Long.BYTES);
        byte[] bytes = out.array();
        if (width <= Byte.SIZE) {
            // Eight values fit one word, which spares this loop a branch.
            for (int i = 0, at = start; i < count; i += Byte.SIZE, at += width) {
                long word = 0;
                for (int j = Byte.SIZE - 1; j >= 0; j--) {
                    word = word << width | values[i + j];
                }
                Bytes.putLong(bytes, at, word);
            }
        } else {
            long pending = 0;
            for (int i = 0, at = start, bits = 0; i < count; i++) {
                pending |= Integer.toUnsignedLong(values[i]) << bits;
                Bytes.putLong(bytes, at, pending);
                bits += width;
                at += bits >>> 3;
                pending >>>= bits & -Byte.SIZE;
                bits &= Byte.SIZE - 1;
            }
        }
        out.truncate(start + size);
    }

    /** Appends a range of values of up to 64 bits. Their count is a multiple of 8. */
    static void pack(long[] values, int from, int to, int width, ByteBuilder out) {
        int size = (to - from) / Byte.SIZE * width;
        int start = out.extend(size + Long.BYTES);
        byte[] bytes = out.array();
        long pending = 0;
        int at = start;
        for (int i = from, bits = 0; i < to; i++) {
            pending |= values[i] << bits;
            bits += width;
            if (bits >= Long.SIZE) {
                Bytes.putLong(bytes, at, pending);
                at += Long.BYTES;
                bits -= Long.SIZE;
                pending = bits == 0 ? 0 : values[i] >>> (width - bits);
            }
        }
        Bytes.putLong(bytes, at, pending);
        out.truncate(start + size);
    }

    /** The next width at which no value straddles a byte that it shares: 1, 2, 4, 8, 16 or 32. */
    static int alignedWidth(int width) {
        return Integer.highestOneBit(2 * width - 1);
    }

    static void writeVarint(long value, ByteBuilder out) {
        long rest = value;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }
}
