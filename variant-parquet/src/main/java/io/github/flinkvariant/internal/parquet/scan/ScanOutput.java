package io.github.flinkvariant.internal.parquet.scan;

import java.io.Serializable;

/**
 * A column that a scan gives. If any is an aggregate, the others are the keys of its groups.
 *
 * @param input an index in the scan's inputs, which {@link Kind#ROWS} ignores
 * @param rounding for a key, which of its values the query does not tell apart
 */
public record ScanOutput(Kind kind, int input, Rounding rounding) {
    /** What is made of the input. Each aggregate but {@link #ROWS} ignores nulls. */
    public enum Kind {
        VALUE,
        /** The text of the error in converting the value, or null. */
        FAILURE,
        /** No column, but a boolean that the rows of an aggregate must have true. */
        FILTER,
        /** No column, but the container of an {@link Explosion}. */
        EXPLODE,
        /** The number of rows. */
        ROWS,
        COUNT,
        /** The sum of integers, modulo 2 to the 64th, or that of doubles. */
        SUM,
        /** A sum that is rounded to a float after each term. */
        FLOAT_SUM,
        /** The whole sum of integers, as {@link WideIntegers} spells it. */
        WIDE_SUM,
        MIN,
        MAX;

        public boolean isAggregate() {
            return this != VALUE && this != FAILURE && this != FILTER && this != EXPLODE;
        }
    }

    /**
     * Rounds the integers from {@code from} on, which is not negative, down to a multiple of {@code
     * step}. If {@code from} is 0, it may cut text to that many characters.
     */
    public record Rounding(long step, long from) implements Serializable {
        public static final Rounding NONE = new Rounding(1, Long.MAX_VALUE);

        long apply(long value) {
            return value < from ? value : value - value % step;
        }

        /** The length to which UTF-8 is cut. Only ASCII is, whose characters are its bytes. */
        int apply(byte[] text, int offset, int length) {
            if (from > 0 || length <= step) {
                return length;
            }
            int signs = 0;
            for (int at = offset; at < offset + (int) step; at++) {
                signs |= text[at];
            }
            return signs < 0 ? length : (int) step;
        }
    }

    /** The column of a value or a failure. */
    public Vector of(Batch batch) {
        return kind == Kind.FAILURE ? batch.failures(input) : batch.values(input);
    }
}
