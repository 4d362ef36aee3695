package io.github.flinkvariant.internal.parquet.read.decoding;

import io.github.flinkvariant.internal.encoding.Bytes;
import org.apache.parquet.io.ParquetDecodingException;

/** A part of a page's bytes, consumed from the front. Every read is checked. */
public final class PageInput {
    private static final int VARINT_BITS = 7;

    private final byte[] bytes;
    private final int end;
    private int position;

    public PageInput(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    /** Consumes the next bytes, and returns them as an input of their own. */
    public PageInput split(long length) {
        int start = take(length);
        return new PageInput(bytes, start, position);
    }

    /** Like {@link #split}, where the length comes first. */
    public PageInput splitPrefixed() {
        return split(readInt());
    }

    byte[] bytes() {
        return bytes;
    }

    public int remaining() {
        return end - position;
    }

    PageInput duplicate() {
        return new PageInput(bytes, position, end);
    }

    /** Consumes the next bytes, and returns where they start. */
    int take(long length) {
        int start = position;
        if (length < 0 || length > end - start) {
            throw new ParquetDecodingException("A page ends before its values do");
        }
        position = start + (int) length;
        return start;
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return Bytes.getInt(bytes, take(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += VARINT_BITS) {
            byte next = bytes[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new ParquetDecodingException("A page holds a number of more than 64 bits");
    }

    long readZigZag() {
        long value = readVarint();
        return value >>> 1 ^ -(value & 1);
    }

    /** At least 57 bits from a position in the array, counted in bits. */
    long bitsAt(long bitPosition) {
        int at = (int) (bitPosition >>> 3);
        return Bytes.getPartialLong(bytes, at, bytes.length - at) >>> (bitPosition & 7);
    }

    /** Unpacks numbers of up to 64 bits, which the caller has taken. */
    void unpack(long bitPosition, int width, long[] out, int from, int to) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        boolean wide = width > Long.SIZE - Byte.SIZE;
        long at = bitPosition;
        int i = from;
        // Levels and most ids are so narrow that one load gives eight.
        for (;
                width < Byte.SIZE && i <= to - Byte.SIZE;
                i += Byte.SIZE, at += (long) Byte.SIZE * width) {
            long word = bitsAt(at);
            for (int part = 0; part < Byte.SIZE; part++) {
                out[i + part] = word >>> part * width & mask;
            }
        }
        // Away from the array's end, one load gives any other number of up to 56 bits.
        if (!wide && ((at + (long) (to - i) * width) >>> 3) + Long.BYTES <= bytes.length) {
            for (; i < to; i++, at += width) {
                out[i] = Bytes.getLong(bytes, (int) (at >>> 3)) >>> (at & 7) & mask;
            }
        }
        for (; i < to; i++, at += width) {
            long bits = bitsAt(at);
            out[i] = (wide ? bits | bitsAt(at + Integer.SIZE) << Integer.SIZE : bits) & mask;
        }
    }
}
