package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.encoding.Decimals;
import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.shredding.ScalarType;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The Parquet type of an ordinary SQL type, and how Flink's internal values become its values. */
sealed interface PrimitiveMapping {
    PrimitiveType type();

    record ToNumber(PrimitiveType type, ToLongFunction<Object> bits) implements PrimitiveMapping {}

    record ToBytes(PrimitiveType type, Function<Object, byte[]> bytes)
            implements PrimitiveMapping {}

    static PrimitiveMapping of(LogicalType type, Position at) {
        ToLongFunction<Object> integer = value -> ((Number) value).longValue();
        return switch (type.getTypeRoot()) {
            case BOOLEAN ->
                    new ToNumber(leaf(VariantType.BOOLEAN, at), value -> (Boolean) value ? 1 : 0);
            case TINYINT -> new ToNumber(leaf(VariantType.INT8, at), integer);
            case SMALLINT -> new ToNumber(leaf(VariantType.INT16, at), integer);
            case INTEGER -> new ToNumber(leaf(VariantType.INT32, at), integer);
            case BIGINT -> new ToNumber(leaf(VariantType.INT64, at), integer);
            case DATE -> new ToNumber(leaf(VariantType.DATE, at), integer);
            case FLOAT ->
                    new ToNumber(
                            leaf(VariantType.FLOAT, at),
                            value -> Float.floatToRawIntBits((Float) value));
            case DOUBLE ->
                    new ToNumber(
                            leaf(VariantType.DOUBLE, at),
                            value -> Double.doubleToRawLongBits((Double) value));
            case DECIMAL -> decimal((DecimalType) type, at);
            case CHAR, VARCHAR ->
                    new ToBytes(
                            leaf(VariantType.STRING, at), value -> ((StringData) value).toBytes());
            case BINARY, VARBINARY ->
                    new ToBytes(leaf(VariantType.BINARY, at), value -> (byte[]) value);
            case TIME_WITHOUT_TIME_ZONE -> {
                // Flink holds a TIME in milliseconds, whatever its precision.
                LogicalTypeAnnotation time = LogicalTypeAnnotation.timeType(false, TimeUnit.MILLIS);
                yield new ToNumber(LeafTypes.of(PrimitiveTypeName.INT32, time, at), integer);
            }
            case TIMESTAMP_WITHOUT_TIME_ZONE -> timestamp(type, false, at);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(type, true, at);
            default ->
                    throw new ValidationException(
                            String.format(
                                    "Parquet cannot hold column %s of type %s",
                                    Excerpts.quote(at.toString()), type.asSummaryString()));
        };
    }

    private static PrimitiveType leaf(VariantType type, Position at) {
        return LeafTypes.of(ScalarType.of(type), at);
    }

    private static PrimitiveMapping decimal(DecimalType type, Position at) {
        ScalarType scalar = ScalarType.decimal(type.getPrecision(), type.getScale());
        PrimitiveType leaf = LeafTypes.of(scalar, at);
        return scalar.type() == VariantType.DECIMAL16
                ? new ToBytes(
                        leaf,
                        value ->
                                Decimals.signExtend(
                                        ((DecimalData) value).toUnscaledBytes(),
                                        Decimals.DECIMAL16_BYTES))
                : new ToNumber(leaf, value -> ((DecimalData) value).toUnscaledLong());
    }

    private static PrimitiveMapping timestamp(LogicalType type, boolean utc, Position at) {
        int precision = LogicalTypeChecks.getPrecision(type);
        TimeUnit unit =
                precision <= 3
                        ? TimeUnit.MILLIS
                        : precision <= 6 ? TimeUnit.MICROS : TimeUnit.NANOS;
        int unitsPerMilli = precision <= 3 ? 1 : precision <= 6 ? 1000 : 1_000_000;
        int nanosPerUnit = 1_000_000 / unitsPerMilli;
        LogicalTypeAnnotation annotation = LogicalTypeAnnotation.timestampType(utc, unit);
        return new ToNumber(
                LeafTypes.of(PrimitiveTypeName.INT64, annotation, at),
                value -> {
                    TimestampData time = (TimestampData) value;
                    return Math.addExact(
                            Math.multiplyExact(time.getMillisecond(), unitsPerMilli),
                            time.getNanoOfMillisecond() / nanosPerUnit);
                });
    }
}
