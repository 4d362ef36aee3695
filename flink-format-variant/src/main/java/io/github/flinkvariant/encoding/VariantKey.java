package io.github.flinkvariant.encoding;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** An object key, interned by one {@link VariantBuilder} and valid only with that builder. */
public final class VariantKey {
    static final int WORD_BYTES = 3 * Long.BYTES;

    final byte[] utf8;
    final int length;
    final int hash;

    /** The first 24 bytes, big-endian, which decide most comparisons without a loop. */
    private final long head;

    private final long neck;
    private final long chest;

    /** The number of the last value that used this key. */
    long usedIn;

    /** The last tape node of that value with this key, which links to the earlier ones. */
    int lastNode;

    VariantKey(byte[] utf8, int hash) {
        this.utf8 = utf8;
        this.length = utf8.length;
        this.hash = hash;
        this.head = word(utf8, 0, length);
        this.neck = word(utf8, Long.BYTES, length - Long.BYTES);
        this.chest = word(utf8, 2 * Long.BYTES, length - 2 * Long.BYTES);
    }

    /** Whether this is the key in a range of bytes, whose first three words are given. */
    boolean matches(long first, long second, long third, byte[] bytes, int offset, int size) {
        return ((head ^ first) | (neck ^ second) | (chest ^ third) | (length ^ size)) == 0
                && (size <= WORD_BYTES
                        || Arrays.equals(utf8, 0, size, bytes, offset, offset + size));
    }

    /** Copies the key, and may spoil the bytes behind it. */
    void copyOver(byte[] out, int at) {
        if (length <= WORD_BYTES && at + WORD_BYTES <= out.length) {
            Bytes.putLong(out, at, Long.reverseBytes(head));
            Bytes.putLong(out, at + Long.BYTES, Long.reverseBytes(neck));
            Bytes.putLong(out, at + 2 * Long.BYTES, Long.reverseBytes(chest));
        } else {
            System.arraycopy(utf8, 0, out, at, length);
        }
    }

    /** Whether this key comes before another in UTF-8 order. */
    boolean precedes(VariantKey other) {
        if (head != other.head) {
            return head + Long.MIN_VALUE < other.head + Long.MIN_VALUE;
        }
        if (neck != other.neck) {
            return neck + Long.MIN_VALUE < other.neck + Long.MIN_VALUE;
        }
        return Arrays.compareUnsigned(utf8, other.utf8) < 0;
    }

    /** Keys are interned, so they are equal only to themselves. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    /** Up to 8 of the bytes that remain, which may be none. */
    static long word(byte[] bytes, int at, int remaining) {
        long word = Long.reverseBytes(Bytes.getPartialLong(bytes, at, bytes.length - at));
        // Lengths are hard to predict, so this has no branch. One shift could not reach 64 bits.
        int halfShift = Math.max(0, Math.min(remaining, Long.BYTES)) * (Byte.SIZE / 2);
        return word & ~(-1L >>> halfShift >>> halfShift);
    }
}
