package io.github.flinkvariant.internal.cast;

/** Which conversions a cast makes, and what becomes of a value that it cannot convert. */
public enum CastMode {
    /** Spark's conversions, which may round. A value that has none is an error. */
    SQL,

    /** As {@link #SQL}, but such a value becomes NULL, also inside a ROW, ARRAY or MAP. */
    TRY,

    /**
     * For VARIANT_GET_EXACT and declared columns of JSON data: only conversions that keep the
     * meaning, so no number is rounded to an exact type or taken for a boolean or a time, and no
     * time zone is dropped. BYTES come from Base64, as JSON holds them. Anything else is an error.
     */
    KEEP_MEANING,

    /** As {@link #KEEP_MEANING}, with NULL for a failure as in {@link #TRY}. */
    TRY_KEEP_MEANING,

    /**
     * To STRING only, as VARIANT_TO_JSON prints a value. That includes a Variant null, and never
     * fails.
     */
    JSON;

    /** The mode with the same conversions, in which a failure becomes NULL. */
    public CastMode withNullForFailure() {
        return switch (this) {
            case SQL -> TRY;
            case KEEP_MEANING -> TRY_KEEP_MEANING;
            default -> this;
        };
    }

    boolean mayChangeMeaning() {
        return this == SQL || this == TRY;
    }

    boolean failsAsNull() {
        return this == TRY || this == TRY_KEEP_MEANING;
    }
}
