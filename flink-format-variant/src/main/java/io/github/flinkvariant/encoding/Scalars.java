package io.github.flinkvariant.encoding;

import io.github.flinkvariant.encoding.VariantException.Reason;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Writes each kind of scalar in its one canonical form. */
final class Scalars {
    static final int DECIMAL16_BYTES = 16;

    private static final int DECIMAL4_DIGITS = 9;
    private static final int DECIMAL8_DIGITS = 18;
    private static final long DECIMAL4_BOUND = 1_000_000_000L;
    private static final long DECIMAL8_BOUND = 1_000_000_000_000_000_000L;

    private Scalars() {}

    /** Writes a type of at most 8 bytes from the low bytes of {@code bits}. */
    static void writeFixed(ByteBuilder out, VariantType type, long bits) {
        int at = out.extend(1 + Long.BYTES);
        out.array()[at] = Headers.primitive(type);
        Bytes.putLong(out.array(), at + 1, bits);
        out.truncate(at + 1 + type.width);
    }

    static void writeInteger(ByteBuilder out, long value) {
        writeFixed(out, integerType(value), value);
    }

    /** Whether the primitive in a range, which has the right size, is in the form written here. */
    static boolean isCanonical(VariantType type, byte[] bytes, int start, int end) {
        int at = start + 1;
        return switch (type) {
            case INT16 -> type == integerType((short) Bytes.getUnsigned(bytes, at, Short.BYTES));
            case INT32 -> type == integerType(Bytes.getInt(bytes, at));
            case INT64 -> type == integerType(Bytes.getLong(bytes, at));
            case DECIMAL4 -> isCanonicalDecimal(type, Bytes.getInt(bytes, at + 1), bytes[at]);
            case DECIMAL8 -> isCanonicalDecimal(type, Bytes.getLong(bytes, at + 1), bytes[at]);
            case DECIMAL16 -> {
                ByteBuilder written = new ByteBuilder();
                writeDecimal(
                        written,
                        new VariantValue(VariantMetadata.EMPTY, bytes, start, end, 0)
                                .decimalValue());
                yield Arrays.equals(written.array(), 0, written.size(), bytes, start, end);
            }
            case STRING -> end - at - Integer.BYTES > Headers.MAX_SHORT_STRING;
            default -> true; // The other types have only one encoding.
        };
    }

    static void writeDecimal(ByteBuilder out, long unscaled, int scale) {
        if (scale < 0 || scale > VariantLimits.MAX_PRECISION) {
            writeDecimal(out, BigDecimal.valueOf(unscaled, scale));
            return;
        }
        long digits = unscaled;
        int places = scale;
        while (places > 0 && digits % 10 == 0) {
            digits /= 10;
            places--;
        }
        if (places == 0) {
            writeInteger(out, digits);
            return;
        }
        switch (decimalType(digits, places)) {
            case DECIMAL4 -> {
                writeDecimalHeader(out, VariantType.DECIMAL4, places);
                out.writeInt((int) digits);
            }
            case DECIMAL8 -> {
                writeDecimalHeader(out, VariantType.DECIMAL8, places);
                out.writeLong(digits);
            }
            default -> writeDecimal16(out, digits, digits >> (Long.SIZE - 1), places);
        }
    }

    static void writeDecimal(ByteBuilder out, BigDecimal value) {
        BigDecimal stripped = value.stripTrailingZeros();
        long digits = (long) stripped.precision() - Math.min(stripped.scale(), 0);
        if (Math.max(digits, stripped.scale()) > VariantLimits.MAX_PRECISION) {
            throw new VariantException(
                    Reason.NUMBER_OUT_OF_RANGE, "An exact number has more than 38 digits");
        }
        int scale = Math.max(stripped.scale(), 0);
        BigInteger unscaled = stripped.setScale(scale).unscaledValue();
        if (unscaled.bitLength() < Long.SIZE) {
            writeDecimal(out, unscaled.longValue(), scale);
        } else {
            writeDecimal16(
                    out, unscaled.longValue(), unscaled.shiftRight(Long.SIZE).longValue(), scale);
        }
    }

    /** Writes a STRING or BINARY. */
    static void writeBytes(
            ByteBuilder out, VariantType type, byte[] bytes, int offset, int length) {
        if (type == VariantType.STRING && length <= Headers.MAX_SHORT_STRING) {
            out.write(Headers.shortString(length));
        } else {
            VariantLimits.checkSize("value", (long) out.size() + length);
            out.write(Headers.primitive(type));
            out.writeInt(length);
        }
        out.write(bytes, offset, length);
    }

    private static boolean isCanonicalDecimal(VariantType type, long digits, int places) {
        return places > 0 && digits % 10 != 0 && type == decimalType(digits, places);
    }

    private static VariantType integerType(long value) {
        if (value == (byte) value) {
            return VariantType.INT8;
        }
        if (value == (short) value) {
            return VariantType.INT16;
        }
        return value == (int) value ? VariantType.INT32 : VariantType.INT64;
    }

    private static VariantType decimalType(long digits, int places) {
        if (places <= DECIMAL4_DIGITS && isWithin(digits, DECIMAL4_BOUND)) {
            return VariantType.DECIMAL4;
        }
        boolean fitsEightBytes = places <= DECIMAL8_DIGITS && isWithin(digits, DECIMAL8_BOUND);
        return fitsEightBytes ? VariantType.DECIMAL8 : VariantType.DECIMAL16;
    }

    private static boolean isWithin(long value, long bound) {
        return value > -bound && value < bound;
    }

    private static void writeDecimal16(ByteBuilder out, long low, long high, int scale) {
        writeDecimalHeader(out, VariantType.DECIMAL16, scale);
        out.writeLong(low);
        out.writeLong(high);
    }

    private static void writeDecimalHeader(ByteBuilder out, VariantType type, int scale) {
        out.write(Headers.primitive(type));
        out.write(scale);
    }
}
