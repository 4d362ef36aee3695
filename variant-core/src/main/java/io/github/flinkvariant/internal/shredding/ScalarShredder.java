package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.encoding.Decimals;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Writes a typed column. It takes a value only if that comes back equal: the same type, or an exact
 * number that the column holds without rounding.
 */
final class ScalarShredder {

    private final VariantType type;
    private final int precision;
    private final int scale;
    private final ColumnSink column;
    private final EntryLog.Follower entries;
    private final byte[] wide = new byte[Decimals.DECIMAL16_BYTES];

    ScalarShredder(ScalarType type, ColumnSink column, EntryLog group) {
        this.type = type.type();
        this.precision = type.precision();
        this.scale = type.scale();
        this.column = column;
        this.entries = group.followFromFirstValue(column);
    }

    /** Writes the value if it fits, and says whether it did. */
    boolean tryWrite(int repetition, VariantValue value) {
        if (type.isInteger()) {
            return value.type().isInteger() && tryWriteInteger(repetition, value.longValue());
        }
        if (type.isDecimal()) {
            return value.type().isExactNumber() && tryWriteDecimal(repetition, value);
        }
        if (value.type() != type) {
            return false;
        }
        entries.claimLatest();
        if (type == VariantType.STRING || type == VariantType.BINARY || type == VariantType.UUID) {
            column.writeBytes(
                    repetition, value.bytes(), value.payloadOffset(), value.payloadLength());
        } else {
            column.writeNumber(repetition, bitsOf(value));
        }
        return true;
    }

    private static long bitsOf(VariantValue value) {
        return switch (value.type()) {
            case BOOLEAN -> value.booleanValue() ? 1 : 0;
            case FLOAT -> Float.floatToRawIntBits(value.floatValue());
            case DOUBLE -> Double.doubleToRawLongBits(value.doubleValue());
            default -> value.longValue();
        };
    }

    private boolean tryWriteInteger(int repetition, long number) {
        boolean fits =
                type == VariantType.INT64
                        || (type == VariantType.INT32 && number == (int) number)
                        || (type == VariantType.INT16 && number == (short) number)
                        || number == (byte) number;
        if (fits) {
            entries.claimLatest();
            column.writeNumber(repetition, number);
        }
        return fits;
    }

    private boolean tryWriteDecimal(int repetition, VariantValue value) {
        int shift = scale - value.scale();
        if (shift < 0) {
            return false;
        }
        if (value.type() == VariantType.DECIMAL16 || shift > Decimals.LONG_DIGITS) {
            return tryWriteDecimal(repetition, value.decimalValue().setScale(scale));
        }
        long unscaled = value.longValue();
        if (!Decimals.fits(unscaled, precision - shift)) {
            return false;
        }
        long factor = Decimals.powerOfTen(shift);
        writeUnscaled(repetition, Math.multiplyHigh(unscaled, factor), unscaled * factor);
        return true;
    }

    private boolean tryWriteDecimal(int repetition, BigDecimal rescaled) {
        if (rescaled.precision() > precision) {
            return false;
        }
        BigInteger unscaled = rescaled.unscaledValue();
        writeUnscaled(repetition, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        return true;
    }

    private void writeUnscaled(int repetition, long high, long low) {
        entries.claimLatest();
        if (type == VariantType.DECIMAL16) {
            Bytes.putLong(wide, 0, Long.reverseBytes(high));
            Bytes.putLong(wide, Long.BYTES, Long.reverseBytes(low));
            column.writeBytes(repetition, wide, 0, wide.length);
        } else {
            column.writeNumber(repetition, low);
        }
    }
}
