package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.jspecify.annotations.Nullable;

/**
 * Restates aggregate calls over the groups that a scan gives. Flink's own functions finish each,
 * from a partial result or from the group's keys and its number of rows.
 */
final class PartialCalls {
    /**
     * A call above the scan, on an expression for each group. A filter is an input column, or -1.
     */
    record Final(SqlAggFunction function, boolean distinct, List<RexNode> arguments, int filter) {}

    /** Fewer than 10 to the 12th terms of this many digits cannot overflow a decimal. */
    private static final int MAX_SAFE_DIGITS = DecimalType.MAX_PRECISION - 12;

    private final ScanQuery query;
    private final RexBuilder rex;
    private final RelDataType bigint;
    private final RexNode rows;

    PartialCalls(ScanQuery query, RexBuilder rex) {
        this.query = query;
        this.rex = rex;
        this.bigint = Plans.type(rex, new BigIntType(false));
        this.rows = query.column(ComputedColumn.ROWS, bigint);
    }

    /** Whether a call's result is rounded after each term, and so depends on their order. */
    static boolean addsFloatingPoint(AggregateCall call) {
        return isSum(call) && SqlTypeUtil.isApproximateNumeric(call.getType());
    }

    private static boolean isSum(AggregateCall call) {
        return Set.of(SqlKind.SUM, SqlKind.SUM0, SqlKind.AVG)
                .contains(call.getAggregation().getKind());
    }

    /** One call or, for AVG, a sum and a count. Null if the call needs every row. */
    @Nullable List<Final> restate(AggregateCall call, List<RexNode> arguments) {
        SqlAggFunction function = call.getAggregation();
        SqlKind kind = function.getKind();
        int filter = call.filterArg;
        if (call.isApproximate() || !call.getCollation().getKeys().isEmpty()) {
            return null;
        }
        if (kind == SqlKind.COUNT && call.isDistinct()) {
            return List.of(new Final(function, true, arguments, filter));
        }
        if (kind == SqlKind.COUNT && arguments.size() <= 1) {
            return List.of(count(arguments.isEmpty() ? null : arguments.get(0), filter));
        }
        if (call.isDistinct() || arguments.size() != 1) {
            return null;
        }
        RexNode argument = arguments.get(0);
        if (kind == SqlKind.MIN || kind == SqlKind.MAX) {
            RexNode partial =
                    partial(
                            argument,
                            kind == SqlKind.MIN ? ScanOutput.Kind.MIN : ScanOutput.Kind.MAX,
                            argument.getType());
            // Among floating-point numbers the order of the rows matters, which only a partial
            // keeps.
            return partial == null && SqlTypeUtil.isApproximateNumeric(argument.getType())
                    ? null
                    : List.of(
                            new Final(
                                    function,
                                    false,
                                    List.of(partial == null ? argument : partial),
                                    filter));
        }
        RexNode sum = isSum(call) ? sum(argument, kind == SqlKind.AVG) : null;
        if (sum == null) {
            return null;
        }
        return kind == SqlKind.AVG
                ? List.of(
                        new Final(SqlStdOperatorTable.SUM, false, List.of(sum), filter),
                        count(argument, filter))
                : List.of(new Final(function, false, List.of(sum), filter));
    }

    private Final count(@Nullable RexNode argument, int filter) {
        RexNode count = argument == null ? rows : partial(argument, ScanOutput.Kind.COUNT, bigint);
        if (count == null) {
            count =
                    rex.makeCall(
                            SqlStdOperatorTable.CASE,
                            rex.makeCall(SqlStdOperatorTable.IS_NULL, argument),
                            rex.makeZeroLiteral(bigint),
                            rows);
        }
        return new Final(SqlStdOperatorTable.SUM0, false, List.of(count), filter);
    }

    /**
     * Integers wrap around in any order and width alike. After a decimal overflow, SUM starts again
     * and AVG stays NULL, so an average that could overflow is left to Flink.
     */
    private @Nullable RexNode sum(RexNode argument, boolean ofAverage) {
        RelDataType type = argument.getType();
        if (SqlTypeUtil.isApproximateNumeric(type)) {
            return !ofAverage && type.getSqlTypeName() != SqlTypeName.DOUBLE
                    ? partial(argument, ScanOutput.Kind.FLOAT_SUM, type)
                    : partial(argument, ScanOutput.Kind.SUM, Plans.type(rex, new DoubleType()));
        }
        boolean integer = SqlTypeUtil.isIntType(type);
        if (!integer
                && (!SqlTypeUtil.isDecimal(type)
                        || (ofAverage && type.getPrecision() > MAX_SAFE_DIGITS))) {
            return null;
        }
        RelDataType wide =
                Plans.type(
                        rex,
                        integer
                                ? new BigIntType()
                                : new DecimalType(DecimalType.MAX_PRECISION, type.getScale()));
        RexNode partial =
                partial(argument, integer ? ScanOutput.Kind.SUM : ScanOutput.Kind.WIDE_SUM, wide);
        return partial != null || !(integer || DecimalData.isCompact(type.getPrecision()))
                ? partial
                : rex.makeAbstractCast(
                        wide, rex.makeCall(SqlStdOperatorTable.MULTIPLY, argument, rows));
    }

    /** The scan's own aggregate of a column or an expression, or null if Flink is to make it. */
    private @Nullable RexNode partial(RexNode argument, ScanOutput.Kind kind, RelDataType type) {
        RelDataType nullable = rex.getTypeFactory().createTypeWithNullability(type, true);
        ScanExpressions expressions = query.expressions();
        RexNode stored = ofColumn(argument, kind, nullable, expressions::isWorthGrouping);
        if (stored != null) {
            return stored;
        }
        // Flink cannot make up a floating-point result from a group's key and its number of rows.
        ComputedColumn computed =
                expressions.isWorthComputing(argument)
                                || SqlTypeUtil.isApproximateNumeric(argument.getType())
                        ? expressions.compute(argument)
                        : null;
        return computed == null
                ? ofColumn(argument, kind, nullable, condition -> true)
                : query.column(computed.as(kind), nullable);
    }

    /** The aggregate of a column, also under conditions whose columns may become keys. */
    private @Nullable RexNode ofColumn(
            RexNode argument, ScanOutput.Kind kind, RelDataType type, Predicate<RexNode> allowed) {
        RexNode guarded = TypedPaths.guardedBy(argument);
        if (guarded == null) {
            ComputedColumn value = query.valueOf(argument);
            return value == null ? null : query.column(value.as(kind), type);
        }
        RexNode condition = ((RexCall) argument).getOperands().get(0);
        RexNode inner = allowed.test(condition) ? ofColumn(guarded, kind, type, allowed) : null;
        return inner == null
                ? null
                : rex.makeCall(
                        type,
                        SqlStdOperatorTable.CASE,
                        List.of(condition, inner, rex.makeNullLiteral(type)));
    }
}
