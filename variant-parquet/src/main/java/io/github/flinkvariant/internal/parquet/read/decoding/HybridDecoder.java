package io.github.flinkvariant.internal.parquet.read.decoding;

import io.github.flinkvariant.internal.encoding.Bytes;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.io.ParquetDecodingException;

/** Decodes the mix of repeated and bit-packed runs that holds levels, ids and booleans. */
public final class HybridDecoder implements ValueDecoder {

    private static final int WORD_BITS = 56;

    private final PageInput in;
    private final int width;

    /** The lowest bit of each value that one word holds. */
    private final long lowBits;

    private long left;
    private boolean packed;
    private long bitPosition;
    private int value;

    public HybridDecoder(PageInput in, int width) {
        if (width > Integer.SIZE) {
            throw new ParquetDecodingException("A page packs its values in " + width + " bits");
        }
        this.in = in;
        this.width = width;
        this.lowBits =
                width == 0 ? 0 : ((1L << WORD_BITS / width * width) - 1) / ((1L << width) - 1);
        // Values without bits are all zero, whether or not the page spells out their runs.
        this.left = width == 0 ? Long.MAX_VALUE : 0;
    }

    /** Decodes bit-packed values that have no header. */
    static HybridDecoder ofBits(PageInput in, int width) {
        HybridDecoder decoder = new HybridDecoder(in, width);
        decoder.startPacked(in.remaining());
        return decoder;
    }

    /** Consumes levels in the deprecated BIT_PACKED encoding, which starts at the highest bit. */
    public static HybridDecoder ofLegacyBits(PageInput in, int width, int count) {
        long bits = (long) width * count;
        long size = (bits + Byte.SIZE - 1) / Byte.SIZE;
        int start = in.take(size);
        byte[] flipped = new byte[(int) size];
        for (long from = 0; from < bits; from++) {
            long to = from + width - 1 - 2 * (from % width);
            int bit = in.bytes()[start + (int) (from >>> 3)] >> (7 - (from & 7)) & 1;
            flipped[(int) (to >>> 3)] |= (byte) (bit << (to & 7));
        }
        return ofBits(new PageInput(flipped, 0, flipped.length), width);
    }

    @Override
    public int read(long[] out, int count) {
        for (int done = 0; done < count; ) {
            int length = available(count - done);
            if (packed) {
                in.unpack(bitPosition, width, out, done, done + length);
                bitPosition += (long) length * width;
            } else {
                Arrays.fill(out, done, done + length, value);
            }
            left -= length;
            done += length;
        }
        return count;
    }

    @Override
    public byte[] bytes() {
        return in.bytes();
    }

    /** Consumes definition levels, marks those below {@code max} as null, and counts the others. */
    public int readNulls(int max, boolean[] nulls, int count, long[] scratch) {
        int present = 0;
        int highest = 0;
        for (int done = 0; done < count; ) {
            int length = available(count - done);
            if (packed) {
                in.unpack(bitPosition, width, scratch, done, done + length);
                bitPosition += (long) length * width;
                for (int i = done; i < done + length; i++) {
                    int level = (int) scratch[i];
                    int isSet = (max - 1 - level) >>> (Integer.SIZE - 1);
                    nulls[i] = isSet == 0;
                    present += isSet;
                    highest = Math.max(highest, level);
                }
            } else {
                Arrays.fill(nulls, done, done + length, value < max);
                present += value < max ? 0 : length;
                highest = Math.max(highest, value);
            }
            left -= length;
            done += length;
        }
        checkLevel(highest, max);
        return present;
    }

    static void checkLevel(int level, int max) {
        if (level > max) {
            throw new ParquetDecodingException(
                    "A page has the level " + level + " where the schema allows " + max);
        }
    }

    int width() {
        return width;
    }

    int valuesPerWord() {
        return WORD_BITS / Math.max(1, width);
    }

    /** Whether the {@link #available} values are bit-packed. Otherwise they are all the same. */
    boolean isPacked() {
        return packed;
    }

    /**
     * Consumes some available values that are not packed, and returns the one that they all are.
     */
    int readRepeated(int count) {
        left -= count;
        return value;
    }

    /** Consumes some available levels that fit in a word, and returns them from its low bits up. */
    long readWord(int count, int max) {
        left -= count;
        if (!packed) {
            checkLevel(value, max);
            return value * lowBits;
        }
        long word = in.bitsAt(bitPosition);
        bitPosition += (long) count * width;
        return word;
    }

    /** How many of the next values, from one to {@code limit}, are of one run. */
    int available(int limit) {
        while (left == 0) {
            long header = in.readVarint();
            long count = Math.min(header >>> 1, Integer.MAX_VALUE);
            if ((header & 1) != 0) {
                // Some writers leave out the padding of the last group.
                startPacked((int) Math.min(count * width, in.remaining()));
            } else {
                int size = BytesUtils.paddedByteCountFromBits(width);
                value = (int) Bytes.getPartialLong(in.bytes(), in.take(size), size);
                packed = false;
                left = count;
            }
        }
        return (int) Math.min(left, limit);
    }

    private void startPacked(int size) {
        bitPosition = (long) in.take(size) * Byte.SIZE;
        packed = true;
        left = (long) size * Byte.SIZE / width;
    }
}
