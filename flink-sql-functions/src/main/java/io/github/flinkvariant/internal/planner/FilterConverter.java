package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.LikePattern;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.filter.RowFilters;
import io.github.flinkvariant.internal.filter.ValueRange;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Turns a condition into a filter that passes at least the same rows or, if {@code exact}, just the
 * same. Null stands for no such filter.
 *
 * @param zone the session's time zone, in batch mode. A streaming scan takes no LIKE and no local
 *     time for an instant: filters keep scans apart, and so decide the graph that a savepoint fits.
 */
record FilterConverter(Operands operands, boolean exact, @Nullable ZoneId zone) {
    @Nullable RowFilter convert(RexNode condition) {
        if (!(condition instanceof RexCall call)) {
            return is(condition, true);
        }
        List<RexNode> arguments = call.getOperands();
        return switch (call.getKind()) {
            case AND -> {
                List<RowFilter> parts = convertAll(arguments);
                yield parts.size() < (exact ? arguments.size() : 1) ? null : RowFilters.and(parts);
            }
            case OR -> {
                List<RowFilter> parts = convertAll(arguments);
                yield parts.size() == arguments.size() ? RowFilters.or(parts) : null;
            }
            case IS_TRUE -> convert(arguments.get(0));
            case NOT, IS_FALSE -> is(arguments.get(0), false);
            case IS_NULL -> in(operandOf(arguments.get(0), true), List.of(), true);
            case IS_NOT_NULL ->
                    in(operandOf(arguments.get(0), false), List.of(ValueRange.ALL), false);
            case SEARCH -> search(arguments.get(0), (RexLiteral) arguments.get(1));
            case EQUALS,
                    NOT_EQUALS,
                    LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL ->
                    arguments.get(0) instanceof RexLiteral
                            ? compare(arguments.get(1), call.getKind().reverse(), arguments.get(0))
                            : compare(arguments.get(0), call.getKind(), arguments.get(1));
            default -> is(call, true);
        };
    }

    private List<RowFilter> convertAll(List<RexNode> conditions) {
        return conditions.stream().map(this::convert).filter(Objects::nonNull).toList();
    }

    /** A BOOLEAN that is used as a condition by itself. */
    private @Nullable RowFilter is(RexNode expression, boolean wanted) {
        if (expression.isA(SqlKind.LIKE)) {
            return like((RexCall) expression, !wanted);
        }
        VariantPath tested = VariantCalls.testedPath(expression);
        if (tested == null) {
            return in(operandOf(expression, false), List.of(LiteralRanges.of(wanted)), false);
        }
        // The path is also missing from a NULL, of which VARIANT_EXISTS gives NULL.
        return exact && (!wanted || Operands.hasItem(expression))
                ? null
                : in(
                        operands.presenceOf((RexCall) expression, tested),
                        wanted ? List.of(ValueRange.ALL) : List.of(),
                        !wanted);
    }

    /** Flink's versions differ on a backslash, and on several parts that are not all ASCII. */
    private @Nullable RowFilter like(RexCall call, boolean negated) {
        List<RexNode> arguments = call.getOperands();
        Operand operand = operandOf(arguments.get(0), false);
        String pattern = VariantCalls.textOf(arguments.get(1));
        if (zone == null
                || operand == null
                || pattern == null
                || arguments.size() > 2
                || !call.getOperator().getName().equals("LIKE")
                || !SqlOperandType.of(operand).is(LogicalTypeRoot.VARCHAR)
                || !pattern.matches(
                        "%?[^%_\\\\]+%?|%?[ -~&&[^%_\\\\]]+(%[ -~&&[^%_\\\\]]+){1,8}%?")) {
            return null;
        }
        return new RowFilter.Like(operand, new LikePattern(pattern), negated);
    }

    private @Nullable RowFilter compare(RexNode left, SqlKind comparison, RexNode right) {
        Operand operand = operandOf(left, false);
        return operand != null && right instanceof RexLiteral literal
                ? in(operand, rangesFor(operand).of(comparison, literal), false)
                : null;
    }

    private @Nullable RowFilter search(RexNode left, RexLiteral literal) {
        Sarg<?> sarg = Objects.requireNonNull(literal.getValueAs(Sarg.class));
        boolean passesNull = sarg.nullAs == RexUnknownAs.TRUE;
        Operand operand = operandOf(left, passesNull);
        return operand == null
                ? null
                : in(
                        operand,
                        rangesFor(operand)
                                .of(sarg, FlinkTypeFactory.toLogicalType(literal.getType())),
                        passesNull);
    }

    private LiteralRanges rangesFor(Operand operand) {
        return new LiteralRanges(SqlOperandType.of(operand), exact, zone);
    }

    private static @Nullable RowFilter in(
            @Nullable Operand operand, @Nullable List<ValueRange> ranges, boolean orNull) {
        return operand == null
                        || ranges == null
                        || !SqlOperandType.supports(SqlOperandType.of(operand))
                ? null
                : new RowFilter.In(operand, ranges, orNull);
    }

    /** What the scan can test in place of an expression, given whether the test passes NULL. */
    private @Nullable Operand operandOf(RexNode expression, boolean passesNull) {
        if (!(expression instanceof RexCall call)) {
            return operands.of(expression);
        }
        if (RexUtil.isLosslessCast(call)
                && SqlTypeUtil.isExactNumeric(call.getType())
                && SqlTypeUtil.isExactNumeric(call.getOperands().get(0).getType())) {
            return operandOf(call.getOperands().get(0), passesNull);
        }
        Operand operand =
                VariantCalls.isTestableInScan(call, passesNull)
                                && (!exact || isDecidedByScan(call, passesNull))
                        ? operands.of(call)
                        : null;
        return operand == null || hidesSeveralMatches(call, operand) ? null : operand;
    }

    /** The error for several matches tells of a mistake in the query, so no filter may spare it. */
    private static boolean hidesSeveralMatches(RexCall call, Operand operand) {
        CastMode mode = VariantCalls.castMode(call);
        return operand.path() != null
                && !operand.path().isSingular()
                && mode != null
                && mode != mode.withNullForFailure();
    }

    /**
     * Whether the scan's test of a call's value needs no second one. A row whose value does not
     * convert may be left out, but must not pass as NULL where the query would have failed.
     */
    private static boolean isDecidedByScan(RexCall call, boolean passesNull) {
        CastMode mode = VariantCalls.castMode(call);
        if (mode == null || Operands.hasItem(call)) {
            return false;
        }
        return VariantCalls.isVariant(call)
                || switch (mode) {
                    case TRY -> true;
                    case SQL -> !passesNull;
                    default -> false;
                };
    }
}
