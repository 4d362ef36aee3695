package io.github.flinkvariant.parquet.skip;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;

/** A value, reduced to its place in SQL's order. Only keys of one kind compare. */
public sealed interface Key extends Comparable<Key>, Serializable {
    /** The key of a value in Flink's internal form. */
    static Key of(Object value, LogicalType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new Exact((Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO);
            case TINYINT, SMALLINT, INTEGER, BIGINT, DATE ->
                    new Exact(BigDecimal.valueOf(((Number) value).longValue()));
            case DECIMAL -> new Exact(((DecimalData) value).toBigDecimal());
            case FLOAT, DOUBLE -> new Approximate(((Number) value).doubleValue());
            case CHAR, VARCHAR -> Text.of(((StringData) value).toBytes());
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                TimestampData timestamp = (TimestampData) value;
                yield new Exact(
                        BigDecimal.valueOf(timestamp.getMillisecond(), 3)
                                .add(BigDecimal.valueOf(timestamp.getNanoOfMillisecond(), 9)));
            }
            default -> new Unknown();
        };
    }

    /** An exact number, a boolean as 0 or 1, a date in days or a timestamp in seconds. */
    record Exact(BigDecimal value) implements Key {
        @Override
        public int compareTo(Key other) {
            return value.compareTo(((Exact) other).value);
        }

        @Override
        public String toString() {
            return value.stripTrailingZeros().toPlainString();
        }
    }

    /**
     * A FLOAT or a DOUBLE. NaN is the greatest, as it is where Flink compares with a DECIMAL. Other
     * comparisons find it only unequal, so this order passes every NaN that Flink may.
     */
    record Approximate(double value) implements Key {
        @Override
        public int compareTo(Key other) {
            return Double.compare(value, ((Approximate) other).value);
        }

        @Override
        public String toString() {
            return Double.toString(value);
        }
    }

    /** A view of UTF-8. A bound that a writer has cut short may end in mid-character. */
    record Text(byte[] bytes, int offset, int length) implements Key {
        static Text of(byte[] bytes) {
            return new Text(bytes, 0, bytes.length);
        }

        @Override
        public int compareTo(Key other) {
            Text that = (Text) other;
            return Arrays.compareUnsigned(
                    bytes,
                    offset,
                    offset + length,
                    that.bytes,
                    that.offset,
                    that.offset + that.length);
        }

        @Override
        public String toString() {
            return new String(bytes, offset, length, StandardCharsets.UTF_8);
        }
    }

    /** A value of which we know only that it is not NULL. */
    record Unknown() implements Key {
        @Override
        public int compareTo(Key other) {
            throw new IllegalStateException("An unknown value has no order");
        }
    }
}
