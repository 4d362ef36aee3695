package io.github.flinkvariant.encoding;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** An object key, interned by one {@link VariantBuilder} and valid only with that builder. */
public final class VariantKey {
    final byte[] utf8;
    final int hash;

    /** The first 16 bytes, big-endian, which decide most comparisons. */
    private final long head;

    private final long neck;

    /** The number of the last value that used this key. */
    long usedIn;

    /** The last tape node of that value with this key, which links to the earlier ones. */
    int lastNode;

    VariantKey(byte[] utf8, int hash) {
        this.utf8 = utf8;
        this.hash = hash;
        this.head = word(utf8, 0);
        this.neck = word(utf8, Long.BYTES);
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

    @Override
    public String toString() {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    private static long word(byte[] bytes, int at) {
        return at < bytes.length
                ? Long.reverseBytes(Bytes.getPartialLong(bytes, at, bytes.length - at))
                : 0;
    }
}
