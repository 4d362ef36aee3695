package io.github.flinkvariant.parquet.skip;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Combines filters, and merges those on one operand. The planner spells a long IN as that many
 * comparisons, and each would read the column again.
 */
public final class RowFilters {
    private static final Comparator<ValueRange> BY_START =
            Comparator.comparing(ValueRange::lower, Comparator.nullsFirst(Key::compareTo))
                    .thenComparing(range -> !range.includesLower());
    private static final Comparator<ValueRange> BY_END =
            Comparator.comparing(ValueRange::upper, Comparator.nullsLast(Key::compareTo))
                    .thenComparing(ValueRange::includesUpper);

    private RowFilters() {}

    public static RowFilter and(List<RowFilter> parts) {
        List<RowFilter> merged =
                merge(parts, same -> not(union(same.stream().map(RowFilters::not).toList())));
        return merged.size() == 1 ? merged.get(0) : new RowFilter.And(merged);
    }

    public static RowFilter or(List<RowFilter> parts) {
        List<RowFilter> merged = merge(parts, RowFilters::union);
        return merged.size() == 1 ? merged.get(0) : new RowFilter.Or(merged);
    }

    private static List<RowFilter> merge(
            List<RowFilter> parts, Function<List<RowFilter.In>, RowFilter> combine) {
        Map<Operand, List<RowFilter.In>> byOperand = new LinkedHashMap<>();
        List<RowFilter> nested = new ArrayList<>();
        for (RowFilter part : parts) {
            if (part instanceof RowFilter.In in) {
                byOperand.computeIfAbsent(in.operand(), operand -> new ArrayList<>()).add(in);
            } else {
                nested.add(part);
            }
        }
        List<RowFilter> merged = new ArrayList<>(byOperand.values().stream().map(combine).toList());
        merged.addAll(nested);
        return merged;
    }

    private static RowFilter.In union(List<RowFilter.In> parts) {
        List<ValueRange> ranges = new ArrayList<>();
        for (ValueRange next :
                parts.stream().flatMap(in -> in.ranges().stream()).sorted(BY_START).toList()) {
            int last = ranges.size() - 1;
            if (last < 0 || leaveGap(ranges.get(last), next)) {
                ranges.add(next);
            } else {
                ranges.set(last, span(ranges.get(last), next));
            }
        }
        return new RowFilter.In(
                parts.get(0).operand(), ranges, parts.stream().anyMatch(RowFilter.In::orNull));
    }

    private static boolean leaveGap(ValueRange first, ValueRange next) {
        Key start = next.lower();
        Key end = first.upper();
        return start != null && end != null && first.endsBefore(start) && next.startsAfter(end);
    }

    private static ValueRange span(ValueRange first, ValueRange next) {
        ValueRange later = BY_END.compare(first, next) < 0 ? next : first;
        return new ValueRange(
                first.lower(), first.includesLower(), later.upper(), later.includesUpper());
    }

    /** The gaps between the ranges, and NULL if it was left out. */
    private static RowFilter.In not(RowFilter.In in) {
        List<ValueRange> gaps = new ArrayList<>();
        Key start = null;
        boolean includesStart = false;
        boolean open = true;
        for (ValueRange range : union(List.of(in)).ranges()) {
            if (range.lower() != null) {
                gaps.add(
                        new ValueRange(
                                start, includesStart, range.lower(), !range.includesLower()));
            }
            start = range.upper();
            includesStart = !range.includesUpper();
            open = start != null;
        }
        if (open) {
            gaps.add(new ValueRange(start, includesStart, null, false));
        }
        return new RowFilter.In(in.operand(), gaps, !in.orNull());
    }
}
