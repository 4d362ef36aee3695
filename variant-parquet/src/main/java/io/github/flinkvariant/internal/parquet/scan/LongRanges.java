package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.filter.Key;
import io.github.flinkvariant.internal.filter.ValueRange;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** The ranges of a filter, as closed ranges of the longs that a vector holds. */
final class LongRanges {
    private static final BigDecimal MIN = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MAX = BigDecimal.valueOf(Long.MAX_VALUE);

    private final boolean floating;
    private final int scale;
    private final long[] lows;
    private final long[] highs;
    private int count;

    /** The ranges must ascend. */
    LongRanges(List<ValueRange> ranges, VectorType type) {
        this.floating = type.form() == Vector.Form.FLOATING;
        this.scale = type.keyScale();
        this.lows = new long[ranges.size()];
        this.highs = new long[ranges.size()];
        ranges.forEach(this::add);
    }

    boolean contain(long value) {
        long place = floating ? placeOf(Double.longBitsToDouble(value)) : value;
        if (count == 1) {
            return place >= lows[0] && place <= highs[0];
        }
        int found = Arrays.binarySearch(lows, 0, count, place);
        return found >= 0 || (found < -1 && place <= highs[-found - 2]);
    }

    private void add(ValueRange range) {
        BigDecimal low = MIN;
        BigDecimal high = MAX;
        if (range.lower() != null) {
            BigDecimal bound = placeOf(range.lower());
            low =
                    low.max(
                            range.includesLower()
                                    ? bound.setScale(0, RoundingMode.CEILING)
                                    : bound.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE));
        }
        if (range.upper() != null) {
            BigDecimal bound = placeOf(range.upper());
            high =
                    high.min(
                            range.includesUpper()
                                    ? bound.setScale(0, RoundingMode.FLOOR)
                                    : bound.setScale(0, RoundingMode.CEILING)
                                            .subtract(BigDecimal.ONE));
        }
        if (low.compareTo(high) <= 0) {
            lows[count] = low.longValueExact();
            highs[count++] = high.longValueExact();
        }
    }

    private BigDecimal placeOf(Key key) {
        return key instanceof Key.Approximate number
                ? BigDecimal.valueOf(placeOf(number.value()))
                : ((Key.Exact) key).value().movePointRight(scale);
    }

    /** A long that is ordered as {@link Double#compare} orders the number. */
    static long placeOf(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
