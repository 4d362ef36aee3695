package io.github.flinkvariant.compaction;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where one value sorts. Numbers sort by value, strings by their bytes as Parquet's statistics do,
 * and each other scalar type among its own. Missing values, nulls, objects and arrays come last.
 */
record SortKey(VariantType kind, BigDecimal number, byte[] bytes) implements Comparable<SortKey> {
    private static final byte[] NO_BYTES = new byte[0];
    private static final VariantType NUMBER = VariantType.INT8;
    static final SortKey LAST = of(VariantType.ARRAY, NO_BYTES);

    static SortKey of(@Nullable VariantValue value) {
        if (value == null) {
            return LAST;
        }
        VariantType type = value.type();
        if (type.isExactNumber()) {
            return new SortKey(NUMBER, value.decimalValue(), NO_BYTES);
        }
        if (type.isTemporal()) {
            return new SortKey(type, BigDecimal.valueOf(value.longValue()), NO_BYTES);
        }
        return switch (type) {
            case FLOAT -> of(value.floatValue());
            case DOUBLE -> of(value.doubleValue());
            case BOOLEAN -> of(type, new byte[] {(byte) (value.booleanValue() ? 1 : 0)});
            case STRING, BINARY, UUID -> {
                int start = value.payloadOffset();
                int end = start + value.payloadLength();
                yield of(type, Arrays.copyOfRange(value.bytes(), start, end));
            }
            default -> LAST;
        };
    }

    private static SortKey of(double number) {
        return Double.isFinite(number)
                ? new SortKey(NUMBER, BigDecimal.valueOf(number), NO_BYTES)
                : LAST;
    }

    private static SortKey of(VariantType type, byte[] bytes) {
        return new SortKey(type, BigDecimal.ZERO, bytes);
    }

    /** False for all that comes last. */
    boolean isOrdered() {
        return kind != LAST.kind;
    }

    @Override
    public int compareTo(SortKey other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind);
        }
        int byNumber = number.compareTo(other.number);
        return byNumber != 0 ? byNumber : Arrays.compareUnsigned(bytes, other.bytes);
    }
}
