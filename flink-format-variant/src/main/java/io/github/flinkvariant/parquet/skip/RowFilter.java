package io.github.flinkvariant.parquet.skip;

import java.io.Serializable;
import java.util.List;

/** A condition on a row. It has no negation, so passing too many rows is safe in every part. */
public sealed interface RowFilter extends Serializable {
    /** All parts hold. */
    record And(List<RowFilter> parts) implements RowFilter {}

    /** Some part holds. */
    record Or(List<RowFilter> parts) implements RowFilter {}

    /**
     * The operand lies in one of the ranges, or is NULL if {@code orNull}. Every comparison, IN,
     * BETWEEN and IS [NOT] NULL takes this form.
     *
     * @param ranges in ascending order of both their bounds; for a FLOAT or a DOUBLE, each {@link
     *     ValueRange#withSlack}
     */
    record In(Operand operand, List<ValueRange> ranges, boolean orNull) implements RowFilter {
        boolean matches(Key key) {
            if (key instanceof Key.Unknown) {
                return !ranges.isEmpty();
            }
            if (key instanceof Key.Approximate number && Double.isNaN(number.value())) {
                // NaN fails every comparison but <>, which is open at both ends.
                return !ranges.isEmpty()
                        && ranges.get(0).lower() == null
                        && ranges.get(ranges.size() - 1).upper() == null;
            }
            return overlaps(key, key);
        }

        /** Whether some value from {@code min} to {@code max} lies in a range. */
        boolean overlaps(Key min, Key max) {
            int first = 0;
            int end = ranges.size();
            while (first < end) {
                int middle = (first + end) >>> 1;
                if (ranges.get(middle).endsBefore(min)) {
                    first = middle + 1;
                } else {
                    end = middle;
                }
            }
            return first < ranges.size() && !ranges.get(first).startsAfter(max);
        }
    }
}
