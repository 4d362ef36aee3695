package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.path.VariantPath;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/**
 * What to read from each file.
 *
 * @param rowType the columns, which are matched by name
 * @param paths for some top-level VARIANT or ROW columns, the only paths that are needed. The value
 *     at a path is whole, and those on the way keep their kind. With no path, only SQL NULL is told
 *     apart.
 * @param selector which rows to read
 * @param computed the columns that are made from others, by name
 * @param zone the time zone in which those are converted
 * @param expressions what the columns of a plan that aggregates may also be made from
 */
public record ReadPlan(
        RowType rowType,
        Map<String, List<VariantPath>> paths,
        RowSelector selector,
        Map<String, ComputedColumn> computed,
        ZoneId zone,
        ExpressionCode expressions)
        implements Serializable {
    public ReadPlan {
        Map<String, List<VariantPath>> copy = new HashMap<>();
        paths.forEach(
                (column, columnPaths) -> {
                    int index = rowType.getFieldIndex(column);
                    if (index < 0
                            || !rowType.getTypeAt(index)
                                    .isAnyOf(LogicalTypeRoot.VARIANT, LogicalTypeRoot.ROW)) {
                        throw new IllegalArgumentException(
                                "Paths are given for "
                                        + Excerpts.quote(column)
                                        + ", which is not a VARIANT column or a ROW of "
                                        + rowType.asSummaryString());
                    }
                    copy.put(column, List.copyOf(columnPaths));
                });
        paths = Map.copyOf(copy);
        computed = Map.copyOf(computed);
    }

    /** A plan without expressions. */
    public ReadPlan(
            RowType rowType,
            Map<String, List<VariantPath>> paths,
            RowSelector selector,
            Map<String, ComputedColumn> computed,
            ZoneId zone) {
        this(rowType, paths, selector, computed, zone, ExpressionCode.NONE);
    }

    public ReadPlan with(ExpressionCode code) {
        return new ReadPlan(rowType, paths, selector, computed, zone, code);
    }

    /** A plan that computes no column. */
    public ReadPlan(RowType rowType, Map<String, List<VariantPath>> paths, RowSelector selector) {
        this(rowType, paths, selector, Map.of(), ZoneOffset.UTC);
    }

    /** This plan for columns of the same names and kinds, of which more may be NULL. */
    public ReadPlan withRowType(RowType type) {
        return new ReadPlan(type, paths, selector, computed, zone, expressions);
    }

    /** This plan for just those of its rows that another selector also takes. */
    public ReadPlan within(RowSelector rows) {
        return new ReadPlan(rowType, paths, selector.and(rows), computed, zone, expressions);
    }

    /** All of every row. */
    public static ReadPlan of(RowType rowType) {
        return new ReadPlan(rowType, Map.of(), RowSelector.ALL);
    }

    /** Whether a row that is read stands for a group of the file's rows, or of their children. */
    public boolean aggregates() {
        return computed.values().stream()
                .anyMatch(
                        column ->
                                column.kind().isAggregate()
                                        || column.kind() == ScanOutput.Kind.EXPLODE);
    }
}
