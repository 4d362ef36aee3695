package io.github.flinkvariant.internal.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalCalc;
import org.apache.flink.table.planner.plan.utils.PythonUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Reads and builds nodes of Flink's logical plan. */
final class Plans {
    private Plans() {}

    /** The node with each input rewritten, or the same node if none has changed. */
    static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> rewrite) {
        List<RelNode> inputs = node.getInputs().stream().map(rewrite).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    /** The filter that a node applies to all rows of its input. */
    static @Nullable RexNode conditionOf(RelNode node) {
        if (node instanceof Calc calc && calc.getProgram().getCondition() != null) {
            return calc.getProgram().expandLocalRef(calc.getProgram().getCondition());
        }
        return null;
    }

    static List<RexNode> projectsOf(Calc calc) {
        RexProgram program = calc.getProgram();
        return program.getProjectList().stream().map(program::expandLocalRef).toList();
    }

    /** Whether a Calc uses only its own input, and calls no function that another operator runs. */
    static boolean isPlain(Calc calc) {
        return calc.getProgram().getExprList().stream()
                .noneMatch(
                        expression ->
                                RexUtil.containsCorrelation(expression) || isRemote(expression));
    }

    private static boolean isRemote(RexNode expression) {
        return expression instanceof RexCall call
                && (PlanWalker.isAsynchronous(call) || PythonUtil.isPythonCall(call));
    }

    static RexShuttle mappingColumns(Function<RexInputRef, RexNode> mapping) {
        return new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return mapping.apply(column);
            }
        };
    }

    /** The distinct columns that an expression uses. */
    static List<RexInputRef> columnsIn(RexNode expression) {
        Set<RexInputRef> columns = new LinkedHashSet<>();
        expression.accept(
                mappingColumns(
                        column -> {
                            columns.add(column);
                            return column;
                        }));
        return List.copyOf(columns);
    }

    static RelDataType type(RexBuilder rex, LogicalType type) {
        return ((FlinkTypeFactory) rex.getTypeFactory()).createFieldTypeFromLogicalType(type);
    }

    static RexNode column(RelNode node, int index) {
        return node.getCluster().getRexBuilder().makeInputRef(node, index);
    }

    static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    static RelNode project(RelNode input, List<RexNode> columns, RelDataType rowType) {
        return calc(input, columns, null, rowType);
    }

    /** A Calc or, as Flink refuses one that would only rename columns, its input. */
    static RelNode calc(
            RelNode input,
            List<RexNode> columns,
            @Nullable RexNode condition,
            RelDataType rowType) {
        RexProgram program =
                RexProgram.create(
                        input.getRowType(),
                        columns,
                        condition,
                        rowType,
                        input.getCluster().getRexBuilder());
        return program.isTrivial() ? input : FlinkLogicalCalc.create(input, program);
    }
}
