package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.path.VariantPath;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.types.logical.VariantType;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a scan can read in place of an expression over its columns.
 *
 * @param searches whether the scan takes paths that may match many values. A streaming scan does
 *     not: filters keep scans apart, and so decide the graph that a savepoint fits.
 */
record Operands(Map<Integer, String> storedColumns, boolean searches) {
    /** These with one more column. */
    Operands with(int index, String column) {
        Map<Integer, String> columns = new HashMap<>(storedColumns);
        columns.put(index, column);
        return new Operands(columns, searches);
    }

    /**
     * The column, field or path that an expression reads, as the expression's type. The scan
     * converts as TRY_VARIANT_GET does, unless it is told another mode.
     */
    @Nullable Operand of(RexNode expression) {
        SqlOperandType type = typeOf(expression);
        VariantPath root = VariantCalls.isVariant(expression) ? VariantPath.ROOT : null;
        if (expression instanceof RexInputRef reference) {
            String column = storedColumns.get(reference.getIndex());
            return column == null ? null : new Operand(column, root, type);
        }
        if (expression instanceof RexFieldAccess access) {
            Operand row = of(access.getReferenceExpr());
            return row == null || row.path() != null
                    ? null
                    : row.field(access.getField().getName(), root, type);
        }
        VariantPath path =
                expression instanceof RexCall call ? VariantCalls.extractedPath(call) : null;
        // Read as a VARIANT, many matches are one array, which is at no path.
        return path == null || (root != null && !path.isSingular())
                ? null
                : partOf((RexCall) expression, path, type);
    }

    /** A path of the call's first argument, as the call's type. */
    @Nullable Operand of(RexCall call, VariantPath path) {
        return partOf(call, path, typeOf(call));
    }

    /** Whether there is a value at a path of the call's first argument. */
    @Nullable Operand presenceOf(RexCall call, VariantPath path) {
        return partOf(call, path, new SqlOperandType(new VariantType()));
    }

    /**
     * Flink's {@code v['key']} fails where a path finds nothing, so the scan cannot stand in for
     * it.
     */
    static boolean hasItem(RexNode expression) {
        return expression instanceof RexCall call
                && !call.getOperands().isEmpty()
                && (VariantCalls.isItem(call) || hasItem(call.getOperands().get(0)));
    }

    private @Nullable Operand partOf(RexCall call, VariantPath path, SqlOperandType type) {
        RexNode argument = call.getOperands().get(0);
        Operand whole = VariantCalls.isVariant(argument) ? of(argument) : null;
        return whole == null || whole.path() == null || !canFollow(whole.path(), path)
                ? null
                : new Operand(
                        whole.column(), whole.fields(), whole.path().then(path.steps()), type);
    }

    /** The {@code $} in a filter is the call's argument, which must then be the column. */
    private boolean canFollow(VariantPath start, VariantPath path) {
        return path.isSingular()
                || (searches && (start.steps().isEmpty() || !Segment.refersToRoot(path)));
    }

    private static SqlOperandType typeOf(RexNode expression) {
        return new SqlOperandType(FlinkTypeFactory.toLogicalType(expression.getType()));
    }
}
