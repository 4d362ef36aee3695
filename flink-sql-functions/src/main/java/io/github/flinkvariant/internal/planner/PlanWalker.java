package io.github.flinkvariant.internal.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.functions.sql.SqlWindowTableFunction;
import org.apache.flink.table.planner.plan.nodes.calcite.Rank;
import org.apache.flink.table.planner.plan.nodes.calcite.WatermarkAssigner;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalAggregate;
import org.jspecify.annotations.Nullable;

/**
 * Walks down a logical plan and works out what each node needs of its inputs. A node that it does
 * not know needs everything. So does one that keeps rows in streaming state, because a changed
 * query may later restore that state.
 */
final class PlanWalker {
    private static final Set<String> STATELESS_WINDOWS = Set.of("TUMBLE", "HOP", "CUMULATE");

    private final boolean streaming;

    /**
     * Whether scans may be given other columns and exact filters. In streaming that would change
     * the graph that a savepoint must fit, and a compiled plan would be restored with the table as
     * it was declared.
     */
    private final boolean reshapesScans;

    PlanWalker(boolean streaming) {
        this.streaming = streaming;
        this.reshapesScans = !streaming && !isCompilingPlan();
    }

    RelNode rewrite(RelNode root) {
        return rewrite(root, ColumnNeeds.of(root, Need.BYTES), null);
    }

    /** {@code condition} is the filter that the node's parent applies to all its rows. */
    private RelNode rewrite(RelNode node, ColumnNeeds needs, @Nullable RexNode condition) {
        ScanRewriter scan = ScanRewriter.of(node);
        if (scan != null) {
            return scan.narrow(needs, condition);
        }
        RelNode reshaped = reshapesScans ? reshapeScanBelow(node, needs) : null;
        if (reshaped != null) {
            return reshaped;
        }
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            inputs.add(
                    rewrite(
                            input,
                            inputNeeds(node, inputs.size(), needs),
                            Plans.conditionOf(node)));
        }
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    private @Nullable RelNode reshapeScanBelow(RelNode node, ColumnNeeds needs) {
        if (node instanceof FlinkLogicalAggregate aggregate) {
            return PartialAggregate.rewrite(aggregate);
        }
        if (node instanceof Sort sort) {
            return TopPushdown.rewrite(sort, inputNeeds(sort, 0, needs));
        }
        if (!(node instanceof Calc)) {
            return null;
        }
        ScanQuery plain = ScanQuery.of(node);
        ScanQuery query = plain != null ? plain : explodingScalars(node);
        return query == null
                ? null
                : query.build(query.projects(), query.residual(), node.getRowType(), needs);
    }

    /** Null unless the scan can explode for a Calc, and give all that it uses as scalars. */
    private static @Nullable ScanQuery explodingScalars(RelNode calc) {
        ScanQuery query = ScanQuery.exploding(calc);
        if (query == null) {
            return null;
        }
        List<Integer> used =
                RelOptUtil.InputFinder.bits(query.projects(), query.residual()).asList();
        return !used.isEmpty() && used.stream().allMatch(query::canGroupBy) ? query : null;
    }

    /** The planner tells its programs nothing of what their result is for. */
    private static boolean isCompilingPlan() {
        return StackWalker.getInstance()
                .walk(
                        frames ->
                                frames.anyMatch(
                                        frame -> frame.getMethodName().equals("compilePlan")));
    }

    private ColumnNeeds inputNeeds(RelNode node, int index, ColumnNeeds output) {
        ColumnNeeds needs = commonNeeds(node, index, output);
        if (needs == null && !streaming) {
            needs = batchNeeds(node, index, output);
        }
        return needs != null ? needs : ColumnNeeds.of(node.getInput(index), Need.BYTES);
    }

    private @Nullable ColumnNeeds commonNeeds(RelNode node, int index, ColumnNeeds output) {
        if (node instanceof Calc calc) {
            return calcNeeds(calc, output);
        }
        if (node instanceof Aggregate aggregate) {
            return aggregateNeeds(aggregate);
        }
        ColumnNeeds needs = output.slice(0, node.getInput(index));
        if (node instanceof WatermarkAssigner assigner) {
            needs.add(assigner.watermarkExpr(), Need.BYTES);
            return needs;
        }
        if (node instanceof Correlate correlate && index == 0) {
            RexNode call = lateralCall(correlate.getRight());
            if (call == null || isAsynchronous(call)) {
                return null;
            }
            // Other paths would keep streaming scans apart that a savepoint has merged.
            if (!streaming && call instanceof RexCall explode && VariantCalls.isExplode(explode)) {
                ColumnNeeds right =
                        output.slice(Plans.width(correlate.getLeft()), correlate.getRight());
                needs.add(
                        explode.getOperands().get(0),
                        explodedValueNeed(correlate.getRight(), right).ofEachChild());
            } else {
                needs.add(call, Need.BYTES);
            }
            return needs;
        }
        return (node instanceof Union union && union.all) || isStatelessWindow(node) ? needs : null;
    }

    private static @Nullable ColumnNeeds calcNeeds(Calc calc, ColumnNeeds output) {
        RexProgram program = calc.getProgram();
        if (isCorrelated(calc)
                || program.getExprList().stream().anyMatch(PlanWalker::isAsynchronous)) {
            return null;
        }
        ColumnNeeds needs = ColumnNeeds.of(calc.getInput(), Need.NOTHING);
        needs.addCalc(Plans.projectsOf(calc), Plans.conditionOf(calc), output);
        return needs;
    }

    /** State holds only keys and arguments, and Flink leaves a column in place for COUNT(*). */
    private static ColumnNeeds aggregateNeeds(Aggregate aggregate) {
        ColumnNeeds needs = ColumnNeeds.of(aggregate.getInput(), Need.NOTHING);
        needs.addKeys(aggregate.getGroupSet());
        for (AggregateCall call : aggregate.getAggCallList()) {
            if (call.getAggregation().getKind() != SqlKind.COUNT || call.isDistinct()) {
                needs.addKeys(call.getArgList());
                needs.addKeys(call.getCollation().getKeys());
            }
        }
        return needs;
    }

    private static @Nullable ColumnNeeds batchNeeds(RelNode node, int index, ColumnNeeds output) {
        if (node instanceof Join join) {
            return joinNeeds(join, index, output);
        }
        ColumnNeeds needs = output.slice(0, node.getInput(index));
        if (node instanceof Sort sort) {
            needs.addKeys(sort.getCollation().getKeys());
        } else if (node instanceof Rank rank) {
            needs.addKeys(rank.partitionKey());
            needs.addKeys(rank.orderKey().getKeys());
        } else if (node instanceof Window window) {
            addWindowNeeds(window, needs);
        } else {
            return null;
        }
        return needs;
    }

    private static ColumnNeeds joinNeeds(Join join, int index, ColumnNeeds output) {
        int left = join.getLeft().getRowType().getFieldCount();
        int right = join.getRight().getRowType().getFieldCount();
        ColumnNeeds both = new ColumnNeeds(left + right, Need.NOTHING);
        // A semi or anti join puts out only its left columns.
        for (int i = 0; i < join.getRowType().getFieldCount(); i++) {
            both.add(i, output.get(i));
        }
        both.add(join.getCondition(), Need.BYTES);
        return both.slice(index == 0 ? 0 : left, join.getInput(index));
    }

    private static void addWindowNeeds(Window window, ColumnNeeds needs) {
        int columns = window.getInput().getRowType().getFieldCount();
        for (Window.Group group : window.groups) {
            needs.addKeys(group.keys);
            needs.addKeys(group.orderKeys.getKeys());
            // An argument past the input's columns is one of the window's constants.
            group.getAggregateCalls(window).stream()
                    .flatMap(call -> call.getArgList().stream())
                    .filter(argument -> argument < columns)
                    .forEach(argument -> needs.add(argument, Need.BYTES));
        }
    }

    /** The table function on a lateral join's right side, if nothing else there sees the left. */
    private static @Nullable RexNode lateralCall(RelNode right) {
        if (right instanceof Calc calc && !isCorrelated(calc)) {
            return lateralCall(calc.getInput());
        }
        return right instanceof TableFunctionScan function && function.getInputs().isEmpty()
                ? function.getCall()
                : null;
    }

    /** What is needed of the values that VARIANT_EXPLODE gives in its last column. */
    private static Need explodedValueNeed(RelNode right, ColumnNeeds output) {
        if (!(right instanceof Calc calc)) {
            return output.get(Plans.width(right) - 1);
        }
        ColumnNeeds input = calcNeeds(calc, output);
        return input == null ? Need.BYTES : explodedValueNeed(calc.getInput(), input);
    }

    private static boolean isCorrelated(Calc calc) {
        return calc.getProgram().getExprList().stream().anyMatch(RexUtil::containsCorrelation);
    }

    private static boolean isStatelessWindow(RelNode node) {
        return node instanceof TableFunctionScan function
                && function.getCall() instanceof RexCall call
                && call.getOperator() instanceof SqlWindowTableFunction
                && STATELESS_WINDOWS.contains(call.getOperator().getName());
    }

    /** Rows that wait for an asynchronous function are part of a checkpoint. */
    static boolean isAsynchronous(RexNode expression) {
        return expression instanceof RexCall call
                && call.getOperator() instanceof BridgingSqlFunction function
                && function.getDefinition().getKind().name().startsWith("ASYNC");
    }
}
