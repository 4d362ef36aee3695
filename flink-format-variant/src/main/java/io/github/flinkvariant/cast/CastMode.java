package io.github.flinkvariant.cast;

/** Which conversions a cast makes, and what becomes of a value that it cannot convert. */
public enum CastMode {
    /** Spark's conversions, which may round. A value that has none is an error. */
    SQL,

    /** As {@link #SQL}, but such a value becomes NULL, also inside a ROW, ARRAY or MAP. */
    TRY,

    /**
     * For a declared column of JSON data: only conversions that keep the meaning, so no number is
     * rounded to an exact type or taken for a boolean or a time, and no time zone is dropped. BYTES
     * come from Base64, as JSON holds them. Anything else is an error.
     */
    KEEP_MEANING;

    boolean mayChangeMeaning() {
        return this != KEEP_MEANING;
    }
}
