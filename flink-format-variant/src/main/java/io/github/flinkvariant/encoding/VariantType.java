package io.github.flinkvariant.encoding;

/** The physical types of the Variant encoding. */
public enum VariantType {
    NULL(0, 0),
    /** Type ids 1 (true) and 2 (false). */
    BOOLEAN(1, 0),
    INT8(3, 1),
    INT16(4, 2),
    INT32(5, 4),
    INT64(6, 8),
    DOUBLE(7, 8),
    DECIMAL4(8, 5),
    DECIMAL8(9, 9),
    DECIMAL16(10, 17),
    /** Days since the epoch. */
    DATE(11, 4),
    /** An instant, in microseconds since the epoch. */
    TIMESTAMP_TZ(12, 8),
    /** A local date and time, in microseconds since the epoch. */
    TIMESTAMP_NTZ(13, 8),
    FLOAT(14, 4),
    BINARY(15, -1),
    /** Type id 16, or a short string. */
    STRING(16, -1),
    /** Microseconds since midnight. */
    TIME(17, 8),
    TIMESTAMP_TZ_NANOS(18, 8),
    TIMESTAMP_NTZ_NANOS(19, 8),
    UUID(20, 16),
    OBJECT(-1, -1),
    ARRAY(-1, -1);

    /** The primitive type id, or -1 for objects and arrays. */
    final int id;

    /** The bytes that follow the header byte, or -1 where that depends on the value. */
    final int width;

    VariantType(int id, int width) {
        this.id = id;
        this.width = width;
    }

    public boolean isInteger() {
        return this == INT8 || this == INT16 || this == INT32 || this == INT64;
    }

    public boolean isDecimal() {
        return this == DECIMAL4 || this == DECIMAL8 || this == DECIMAL16;
    }

    /** Whether this is an integer or a decimal, which the spec counts as one class. */
    public boolean isExactNumber() {
        return isInteger() || isDecimal();
    }

    /** Whether this is a date, a time or a timestamp. */
    public boolean isTemporal() {
        return switch (this) {
            case DATE, TIME, TIMESTAMP_TZ, TIMESTAMP_NTZ, TIMESTAMP_TZ_NANOS, TIMESTAMP_NTZ_NANOS ->
                    true;
            default -> false;
        };
    }
}
