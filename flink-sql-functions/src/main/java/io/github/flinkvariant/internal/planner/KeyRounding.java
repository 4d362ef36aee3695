package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;

/**
 * Finds the keys of a scan that a query sees only coarsely, such as a time that it cuts to the
 * hour. The scan may round those, and so gives far fewer groups. Flink still evaluates each call.
 */
final class KeyRounding {
    /** From 1973 on, every zone's offset and each change of it is a whole number of minutes. */
    private static final long FIRST_SECOND = 94_694_400;

    private static final long MINUTE = 60;

    private static final Set<String> COARSE_UNITS =
            Set.of("MINUTE", "HOUR", "DAY", "DOW", "DOY", "WEEK", "MONTH", "QUARTER", "YEAR");
    private static final ScanOutput.Rounding MINUTES =
            new ScanOutput.Rounding(MINUTE, FIRST_SECOND);

    private final ScanQuery query;

    /** By column, a rounding that no use of it can tell. A time's is in seconds. */
    private final Map<RexInputRef, ScanOutput.Rounding> roundings = new HashMap<>();

    KeyRounding(ScanQuery query) {
        this.query = query;
    }

    /** What puts rounded columns into these expressions, which must be all that use the columns. */
    RexShuttle shuttleFor(List<RexNode> expressions) {
        expressions.forEach(expression -> visit(expression, ScanOutput.Rounding.NONE));
        return Plans.mappingColumns(this::rounded);
    }

    /** Whether an expression sees each of its columns only coarsely. */
    static boolean roundsAll(ScanQuery query, RexNode expression) {
        KeyRounding alone = new KeyRounding(query);
        alone.visit(expression, ScanOutput.Rounding.NONE);
        return alone.roundings.entrySet().stream()
                .allMatch(use -> query.valueOf(use.getKey()) == null || use.getValue().step() > 1);
    }

    private RexNode rounded(RexInputRef column) {
        ComputedColumn value = query.valueOf(column);
        ScanOutput.Rounding rounding = roundings.getOrDefault(column, ScanOutput.Rounding.NONE);
        RelDataType type = column.getType();
        if (value == null || rounding.step() == 1) {
            return column;
        }
        if (isTimestamp(type) && type.getPrecision() <= 6) {
            return query.column(
                    value.rounded(times(rounding, type.getPrecision() <= 3 ? 1_000 : 1_000_000)),
                    type);
        }
        return SqlTypeUtil.isIntType(type) || type.getSqlTypeName() == SqlTypeName.VARCHAR
                ? query.column(value.rounded(rounding), type)
                : column;
    }

    /** Notes that the expression's value may be rounded so. */
    private void visit(RexNode expression, ScanOutput.Rounding rounding) {
        if (expression instanceof RexInputRef column) {
            roundings.merge(
                    column,
                    rounding,
                    SqlTypeUtil.isCharacter(column.getType())
                            ? KeyRounding::longer
                            : KeyRounding::finer);
        } else if (expression instanceof RexCall call && multipleOf(call) > 0) {
            visit(call.getOperands().get(0), new ScanOutput.Rounding(multipleOf(call), 0));
        } else if (expression instanceof RexFieldAccess access) {
            visit(access.getReferenceExpr(), ScanOutput.Rounding.NONE);
        } else if (expression instanceof RexCall call) {
            for (int i = 0; i < call.getOperands().size(); i++) {
                visit(call.getOperands().get(i), roundingOf(call, i, rounding));
            }
        }
    }

    private static ScanOutput.Rounding roundingOf(
            RexCall call, int operand, ScanOutput.Rounding result) {
        List<RexNode> operands = call.getOperands();
        RelDataType type = operands.get(operand).getType();
        if (operand == 1
                && TypedPaths.guardedBy(call) != null
                && SqlTypeUtil.equalSansNullability(type, call.getType())) {
            return result;
        }
        if (isTimestamp(type)) {
            return seesOnlyMinutes(call) ? MINUTES : ScanOutput.Rounding.NONE;
        }
        if (operand == 0 && SqlTypeUtil.isCharacter(type) && prefixOf(call) > 0) {
            return new ScanOutput.Rounding(prefixOf(call), 0);
        }
        long constant =
                operand == 0 && operands.size() == 2 && SqlTypeUtil.isIntType(type)
                        ? integerOf(operands.get(1))
                        : -1;
        if (call.isA(SqlKind.DIVIDE) && SqlTypeUtil.isIntType(call.getType()) && constant > 0) {
            return times(result.step() == 1 ? new ScanOutput.Rounding(1, 0) : result, constant);
        }
        if (isBuiltIn(call, "TO_TIMESTAMP_LTZ")
                && result.step() > 1
                && (constant == 0 || constant == 3)) {
            return times(result, constant == 0 ? 1 : 1_000);
        }
        return ScanOutput.Rounding.NONE;
    }

    /** The n in {@code x - MOD(x, n)}, or -1. */
    private static long multipleOf(RexCall call) {
        return call.isA(SqlKind.MINUS)
                        && SqlTypeUtil.isIntType(call.getType())
                        && call.getOperands().get(1) instanceof RexCall rest
                        && rest.isA(SqlKind.MOD)
                        && rest.getOperands().get(0).equals(call.getOperands().get(0))
                ? integerOf(rest.getOperands().get(1))
                : -1;
    }

    /** The number of leading characters that a substring depends on, or -1. */
    private static long prefixOf(RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (isBuiltIn(call, "LEFT")) {
            return integerOf(operands.get(1));
        }
        if (operands.size() != 3 || !(isBuiltIn(call, "SUBSTR") || isBuiltIn(call, "SUBSTRING"))) {
            return -1;
        }
        long start = integerOf(operands.get(1));
        long length = integerOf(operands.get(2));
        return start > 0 && length > 0 ? start + length - 1 : -1;
    }

    private static boolean seesOnlyMinutes(RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (isBuiltIn(call, "DATE_FORMAT")) {
            String pattern = VariantCalls.textOf(operands.get(1));
            return pattern != null && pattern.matches("[yMdHhmEa :/.-]*");
        }
        return switch (call.getKind()) {
            case FLOOR -> isCoarseUnit(operands.get(operands.size() - 1));
            case EXTRACT -> isCoarseUnit(operands.get(0));
            case CAST -> call.getType().getSqlTypeName() == SqlTypeName.DATE;
            default -> false;
        };
    }

    /** A user's function may have the name of one of Flink's. */
    private static boolean isBuiltIn(RexCall call, String name) {
        return call.getOperator().getName().equals(name)
                && !(call.getOperator() instanceof BridgingSqlFunction function
                        && !(function.getDefinition() instanceof BuiltInFunctionDefinition));
    }

    private static boolean isCoarseUnit(RexNode unit) {
        return unit instanceof RexLiteral literal
                && COARSE_UNITS.contains(String.valueOf(literal.getValue()));
    }

    private static boolean isTimestamp(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.TIMESTAMP
                || type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
    }

    private static long integerOf(RexNode expression) {
        Long value =
                expression instanceof RexLiteral literal
                                && literal.getTypeName() == SqlTypeName.DECIMAL
                                && SqlTypeUtil.isIntType(literal.getType())
                        ? literal.getValueAs(Long.class)
                        : null;
        return value == null ? -1 : value;
    }

    /** The same rounding, for a number in a unit that is {@code factor} times smaller. */
    private static ScanOutput.Rounding times(ScanOutput.Rounding rounding, long factor) {
        return Math.max(rounding.step(), rounding.from()) > Long.MAX_VALUE / factor
                ? ScanOutput.Rounding.NONE
                : new ScanOutput.Rounding(rounding.step() * factor, rounding.from() * factor);
    }

    private static ScanOutput.Rounding longer(ScanOutput.Rounding left, ScanOutput.Rounding right) {
        return left.step() == 1 || right.step() == 1
                ? ScanOutput.Rounding.NONE
                : new ScanOutput.Rounding(Math.max(left.step(), right.step()), 0);
    }

    private static ScanOutput.Rounding finer(ScanOutput.Rounding left, ScanOutput.Rounding right) {
        long step =
                BigInteger.valueOf(left.step()).gcd(BigInteger.valueOf(right.step())).longValue();
        return new ScanOutput.Rounding(step, Math.max(left.from(), right.from()));
    }
}
