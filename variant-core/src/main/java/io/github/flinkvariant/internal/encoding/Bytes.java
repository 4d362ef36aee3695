package io.github.flinkvariant.internal.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Little-endian access to byte arrays, and a hash that reads a word at a time. */
public final class Bytes {
    private static final VarHandle INTS =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Bytes() {}

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    /** The first {@code length} bytes, at most 8, as a word whose other bytes are zero. */
    public static long getPartialLong(byte[] bytes, int at, int length) {
        if (length >= Long.BYTES) {
            return getLong(bytes, at);
        }
        if (at + Long.BYTES <= bytes.length) {
            return getLong(bytes, at) & ((1L << (length * Byte.SIZE)) - 1);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[at + i] & 0xFFL) << (i * Byte.SIZE);
        }
        return word;
    }

    public static int hash(byte[] bytes, int offset, int length) {
        long hash = length;
        int at = offset;
        int end = offset + length;
        for (; at + Long.BYTES < end; at += Long.BYTES) {
            hash = mix(hash ^ getLong(bytes, at));
        }
        return hash(hash ^ getPartialLong(bytes, at, end - at));
    }

    /** Compares two ranges. For short ones this beats {@code Arrays.equals}. */
    public static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
        long differences = 0;
        int at = 0;
        for (; at + Long.BYTES < length; at += Long.BYTES) {
            differences |= getLong(left, leftAt + at) ^ getLong(right, rightAt + at);
        }
        return differences == 0
                && getPartialLong(left, leftAt + at, length - at)
                        == getPartialLong(right, rightAt + at, length - at);
    }

    /** Orders two ranges as unsigned bytes. Their first words mostly decide that without a loop. */
    public static int compare(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        long first = Long.reverseBytes(getPartialLong(left, leftAt, leftLength));
        long second = Long.reverseBytes(getPartialLong(right, rightAt, rightLength));
        return first != second
                ? Long.compareUnsigned(first, second)
                : Arrays.compareUnsigned(
                        left, leftAt, leftAt + leftLength, right, rightAt, rightAt + rightLength);
    }

    public static int hash(long word) {
        long mixed = word * MIX;
        return (int) (((mixed ^ (mixed >>> 32)) * MIX) >>> 32);
    }

    /**
     * A slot in a hash table whose size is a power of two, at least 2. Consecutive numbers rarely
     * collide.
     */
    public static int slot(long word, int slots) {
        return (int) (word * MIX >>> Long.numberOfLeadingZeros(slots - 1L));
    }

    /** One step of a hash over several words. */
    public static long mix(long word) {
        return Long.rotateLeft(word * MIX, 29);
    }

    /** Reads the signed number of 1 to 8 bytes before {@code end}, with no branch on its width. */
    public static long getSigned(byte[] bytes, int end, int width) {
        long word =
                end >= Long.BYTES
                        ? getLong(bytes, end - Long.BYTES)
                        : getPartialLong(bytes, 0, end) << (Long.BYTES - end) * Byte.SIZE;
        return word >> (Long.BYTES - width) * Byte.SIZE;
    }

    /** Reads 1 to 4 bytes. The result is negative where 4 bytes do not fit an int. */
    public static int getUnsigned(byte[] bytes, int at, int width) {
        if (width == 1) {
            return bytes[at] & 0xFF;
        }
        int low = (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
        if (width == 2) {
            return low;
        }
        return width == 3 ? low | (bytes[at + 2] & 0xFF) << 16 : getInt(bytes, at);
    }

    /** Writes 1 to 4 bytes. */
    public static void putUnsigned(byte[] bytes, int at, int value, int width) {
        bytes[at] = (byte) value;
        if (width > 1) {
            bytes[at + 1] = (byte) (value >>> 8);
            if (width > 2) {
                bytes[at + 2] = (byte) (value >>> 16);
                if (width > 3) {
                    bytes[at + 3] = (byte) (value >>> 24);
                }
            }
        }
    }
}
