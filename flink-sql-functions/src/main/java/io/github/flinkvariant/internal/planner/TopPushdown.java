package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.parquet.scan.TopSelector;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.TopKey;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Tells the scan below {@code ORDER BY ... LIMIT} the first key. Flink still sorts and limits. */
final class TopPushdown {
    /** A scan keeps this many keys in memory at most. */
    private static final long MAX_ROWS = 10_000;

    private TopPushdown() {}

    /** Null unless the scan decides the whole filter, and reads the first key as a column. */
    static @Nullable RelNode rewrite(Sort sort, ColumnNeeds inputNeeds) {
        List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
        long fetch = rowsOf(sort.fetch);
        long count = fetch + (sort.offset == null ? 0 : rowsOf(sort.offset));
        ScanQuery query =
                order.isEmpty() || fetch == 0 || count > MAX_ROWS
                        ? null
                        : ScanQuery.of(sort.getInput());
        if (query == null || query.residual() != null) {
            return null;
        }
        RelFieldCollation first = order.get(0);
        ComputedColumn key =
                query.valueOf(TypedPaths.unguarded(query.projects().get(first.getFieldIndex())));
        if (key == null) {
            return null;
        }
        boolean descending = first.direction.isDescending();
        // To Flink, NULL is the smallest value unless the query says otherwise.
        boolean nullsFirst =
                first.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                        ? !descending
                        : first.nullDirection == RelFieldCollation.NullDirection.FIRST;
        query.keepOnly(
                new TopKey(
                        new TopSelector.Top(
                                Objects.requireNonNull(key.operand()),
                                descending,
                                nullsFirst,
                                (int) count),
                        key.mode()));
        RelNode input =
                query.build(query.projects(), null, sort.getInput().getRowType(), inputNeeds);
        return sort.copy(sort.getTraitSet(), List.of(input));
    }

    private static long rowsOf(@Nullable RexNode limit) {
        Long rows = limit instanceof RexLiteral literal ? literal.getValueAs(Long.class) : null;
        return rows == null ? MAX_ROWS + 1 : Math.min(rows, MAX_ROWS + 1);
    }
}
