package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.encoding.Bytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Spells an integer of 128 bits as bytes that sort in its order: big-endian, with the sign flipped.
 */
public final class WideIntegers {
    private static final int BYTES = 2 * Long.BYTES;

    private WideIntegers() {}

    public static void set(Vector out, int index, BigInteger value) {
        set(out, index, value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    static void set(Vector out, int index, long high, long low) {
        out.set(
                index,
                ByteBuffer.allocate(BYTES).putLong(high ^ Long.MIN_VALUE).putLong(low).array(),
                0,
                BYTES);
    }

    static long high(Vector vector, int index) {
        return word(vector, index, 0) ^ Long.MIN_VALUE;
    }

    static long low(Vector vector, int index) {
        return word(vector, index, Long.BYTES);
    }

    private static long word(Vector vector, int index, int at) {
        return Long.reverseBytes(Bytes.getLong(vector.bytes(index), vector.offset(index) + at));
    }

    public static BigInteger get(Vector vector, int index) {
        int offset = vector.offset(index);
        byte[] bytes = Arrays.copyOfRange(vector.bytes(index), offset, offset + BYTES);
        bytes[0] ^= Byte.MIN_VALUE;
        return new BigInteger(bytes);
    }
}
