package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.keys.Converted;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Replaces the calls on a scan's paths with columns that the scan computes. */
final class TypedPaths extends RexShuttle {
    private final ScanQuery query;
    private final Operands operands;
    private final RelOptCluster cluster;
    private final RexBuilder rex;

    TypedPaths(ScanQuery query, Operands operands, RelOptCluster cluster) {
        this.query = query;
        this.operands = operands;
        this.cluster = cluster;
        this.rex = cluster.getRexBuilder();
    }

    /**
     * The value in {@code CASE WHEN condition THEN value END}, which is how a conversion is
     * guarded.
     */
    static @Nullable RexNode guardedBy(RexNode expression) {
        return expression instanceof RexCall call
                        && call.isA(SqlKind.CASE)
                        && call.getOperands().size() == 3
                        && RexUtil.isNullLiteral(call.getOperands().get(2), true)
                ? call.getOperands().get(1)
                : null;
    }

    /** An expression without the guard that raises its conversion's error, if it has one. */
    static RexNode unguarded(RexNode expression) {
        RexNode value = guardedBy(expression);
        return value != null
                        && ((RexCall) expression).getOperands().get(0) instanceof RexCall guard
                        && guard.getOperator() instanceof BridgingSqlFunction function
                        && function.getDefinition() instanceof Converted
                ? value
                : expression;
    }

    @Override
    public RexNode visitCall(RexCall call) {
        RexNode replaced = Operands.hasItem(call) ? null : replace(call);
        return replaced != null ? replaced : super.visitCall(call);
    }

    @Override
    public RexNode visitFieldAccess(RexFieldAccess access) {
        Operand field = operands.of(access);
        return field != null && isScalar(field) && access.getType().isNullable()
                ? query.column(ComputedColumn.value(field, CastMode.SQL), access.getType())
                : super.visitFieldAccess(access);
    }

    private @Nullable RexNode replace(RexCall call) {
        CastMode mode = VariantCalls.castMode(call);
        if (mode != null) {
            Operand path = operands.of(call);
            return path != null && isScalar(path) ? converted(path, mode, call.getType()) : null;
        }
        if (VariantCalls.isToJson(call)) {
            Operand text = operands.of(call, VariantPath.ROOT);
            return text == null ? null : converted(text, CastMode.JSON, call.getType());
        }
        VariantPath tested = VariantCalls.testedPath(call);
        if (tested != null) {
            Operand whole = operands.presenceOf(call, VariantPath.ROOT);
            Operand part = operands.presenceOf(call, tested);
            return whole == null || part == null
                    ? null
                    : when(
                            presence(whole),
                            rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, presence(part)),
                            call.getType());
        }
        if ((call.isA(SqlKind.IS_NULL) || call.isA(SqlKind.IS_NOT_NULL))
                && VariantCalls.isVariant(call.getOperands().get(0))) {
            Operand variant = operands.of(call.getOperands().get(0));
            return variant == null ? null : call.clone(call.getType(), List.of(presence(variant)));
        }
        return null;
    }

    private RexNode converted(Operand path, CastMode mode, RelDataType type) {
        ComputedColumn column = ComputedColumn.value(path, mode);
        RexNode value = query.column(column, type);
        if (mode == mode.withNullForFailure()) {
            return value;
        }
        RexNode failure =
                query.column(
                        column.as(ScanOutput.Kind.FAILURE),
                        Plans.type(rex, new VarCharType(VarCharType.MAX_LENGTH)));
        return when(VariantCalls.call(cluster, new Converted(), failure), value, type);
    }

    private RexNode presence(Operand variant) {
        return query.column(
                ComputedColumn.value(variant, CastMode.TRY), Plans.type(rex, new BooleanType()));
    }

    private RexNode when(RexNode condition, RexNode value, RelDataType type) {
        return rex.makeCall(
                type,
                SqlStdOperatorTable.CASE,
                List.of(condition, value, rex.makeNullLiteral(type)));
    }

    private static boolean isScalar(Operand operand) {
        LogicalType type = SqlOperandType.of(operand);
        return SqlOperandType.supports(type) && !type.is(LogicalTypeRoot.VARIANT);
    }
}
