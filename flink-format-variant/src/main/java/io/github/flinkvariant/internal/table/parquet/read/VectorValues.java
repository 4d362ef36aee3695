package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.parquet.scan.Vector;
import io.github.flinkvariant.internal.parquet.scan.WideIntegers;
import io.github.flinkvariant.internal.parquet.schema.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Moves the values of one of Flink's scalar types into vectors, and out of them. */
final class VectorValues {
    private static final int NANO_DIGITS = 9;
    private static final int MAX_SHARED_STRINGS = 1 << 16;
    private static final BigInteger NANOS_PER_MILLI = BigInteger.valueOf(1_000_000);

    private final LogicalTypeRoot root;
    private final int precision;
    private final int scale;
    private final Vector.Form form;

    /** The strings of a dictionary, which rows share. */
    private @Nullable StringData[] strings = {};

    private @Nullable Vector dictionary;

    VectorValues(LogicalType type) {
        this.root = type.getTypeRoot();
        boolean timestamp = type.is(LogicalTypeFamily.TIMESTAMP);
        this.precision =
                timestamp || type instanceof DecimalType ? LogicalTypeChecks.getPrecision(type) : 0;
        if (timestamp) {
            this.scale = Math.max(ColumnType.MILLIS, (precision + 2) / 3 * 3);
        } else {
            this.scale = type instanceof DecimalType decimal ? decimal.getScale() : 0;
        }
        this.form =
                switch (root) {
                    case FLOAT, DOUBLE -> Vector.Form.FLOATING;
                    case CHAR, VARCHAR, BINARY, VARBINARY -> Vector.Form.BINARY;
                    case DECIMAL ->
                            DecimalData.isCompact(precision)
                                    ? Vector.Form.INTEGER
                                    : Vector.Form.BINARY;
                    default -> scale == NANO_DIGITS ? Vector.Form.BINARY : Vector.Form.INTEGER;
                };
    }

    Vector.Form form() {
        return form;
    }

    int precision() {
        return precision;
    }

    /** The digits after the point of a decimal, or of the seconds of a timestamp, in a vector. */
    int scale() {
        return scale;
    }

    /** Sets an entry to a value in Flink's internal form. */
    void set(Object value, Vector out, int index) {
        switch (root) {
            case BOOLEAN -> out.set(index, (Boolean) value ? 1 : 0);
            case FLOAT, DOUBLE ->
                    out.set(index, Double.doubleToRawLongBits(((Number) value).doubleValue()));
            case CHAR, VARCHAR -> setBytes(((StringData) value).toBytes(), out, index);
            case BINARY, VARBINARY -> setBytes((byte[]) value, out, index);
            case DECIMAL -> setDecimal((DecimalData) value, out, index);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    setTimestamp((TimestampData) value, out, index);
            default -> out.set(index, ((Number) value).longValue());
        }
    }

    /** An entry in Flink's internal form, which shares no buffer with the vector. */
    @Nullable Object get(Vector vector, int index) {
        if (vector.isNull(index)) {
            return null;
        }
        long value = vector.value(index);
        return switch (root) {
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case TINYINT -> Byte.valueOf((byte) value);
            case SMALLINT -> Short.valueOf((short) value);
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> Integer.valueOf((int) value);
            case FLOAT -> Float.valueOf((float) Double.longBitsToDouble(value));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
            case CHAR, VARCHAR -> string(vector, index);
            case BINARY, VARBINARY -> copy(vector, index);
            case DECIMAL -> decimal(vector, index);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    timestamp(vector, index);
            default -> Long.valueOf(value);
        };
    }

    private static void setBytes(byte[] bytes, Vector out, int index) {
        out.set(index, bytes, 0, bytes.length);
    }

    private void setDecimal(DecimalData value, Vector out, int index) {
        if (form == Vector.Form.INTEGER) {
            out.set(index, value.toUnscaledLong());
        } else {
            WideIntegers.set(out, index, value.toBigDecimal().unscaledValue());
        }
    }

    private void setTimestamp(TimestampData value, Vector out, int index) {
        long millis = value.getMillisecond();
        int nanos = value.getNanoOfMillisecond();
        switch (scale) {
            case ColumnType.MILLIS -> out.set(index, millis);
            case ColumnType.MICROS ->
                    out.set(index, Math.multiplyExact(millis, 1000) + nanos / 1000);
            default ->
                    WideIntegers.set(
                            out,
                            index,
                            BigInteger.valueOf(millis)
                                    .multiply(NANOS_PER_MILLI)
                                    .add(BigInteger.valueOf(nanos)));
        }
    }

    private @Nullable DecimalData decimal(Vector vector, int index) {
        return form == Vector.Form.INTEGER
                ? DecimalData.fromUnscaledLong(vector.value(index), precision, scale)
                : DecimalData.fromBigDecimal(
                        new BigDecimal(WideIntegers.get(vector, index), scale), precision, scale);
    }

    private TimestampData timestamp(Vector vector, int index) {
        if (form == Vector.Form.INTEGER) {
            return TimeConversions.fromCount(
                    vector.value(index), TimeConversions.nanosPerUnit(scale));
        }
        BigInteger nanos = WideIntegers.get(vector, index);
        BigInteger fraction = nanos.mod(NANOS_PER_MILLI);
        return TimestampData.fromEpochMillis(
                nanos.subtract(fraction).divide(NANOS_PER_MILLI).longValue(), fraction.intValue());
    }

    private StringData string(Vector vector, int index) {
        int id = vector.id(index);
        Vector entries = vector.dictionary();
        if (entries == null || id == Vector.NO_ID || id >= MAX_SHARED_STRINGS) {
            return StringData.fromBytes(copy(vector, index));
        }
        if (entries != dictionary) {
            dictionary = entries;
            strings = new StringData[Math.min(entries.capacity(), MAX_SHARED_STRINGS)];
        }
        StringData string = strings[id];
        if (string == null) {
            string = StringData.fromBytes(copy(vector, index));
            strings[id] = string;
        }
        return string;
    }

    private static byte[] copy(Vector vector, int index) {
        int offset = vector.offset(index);
        return Arrays.copyOfRange(vector.bytes(index), offset, offset + vector.length(index));
    }
}
