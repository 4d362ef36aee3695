package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.filter.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * An inner lateral join of a scan with VARIANT_EXPLODE of one of its paths, and the Calcs around
 * that. Expressions refer to the scan's columns and to one more, the ROW that the function gives.
 *
 * @param container the path that is exploded
 */
record LateralExplode(
        ScanRewriter scan, Operand container, List<RexNode> projects, @Nullable RexNode condition) {
    /** Null unless the node is such a join, or a Calc on one. */
    static @Nullable LateralExplode of(RelNode node) {
        if (!(belowCalc(node) instanceof Correlate join)
                || join.getJoinType() != JoinRelType.INNER
                || !(belowCalc(join.getRight()) instanceof TableFunctionScan function)
                || !(function.getCall() instanceof RexCall call)
                || !VariantCalls.isExplode(call)) {
            return null;
        }
        ScanRewriter scan = ScanRewriter.of(belowCalc(join.getLeft()));
        if (scan == null || !scan.canReshape()) {
            return null;
        }
        RexBuilder rex = join.getCluster().getRexBuilder();
        int width = Plans.width(scan.scan());
        RexNode child = rex.makeInputRef(function.getRowType(), width);
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> left =
                through(
                        join.getLeft(),
                        IntStream.range(0, width).mapToObj(i -> Plans.column(scan.scan(), i)),
                        conditions);
        List<RexNode> right =
                through(
                        join.getRight(),
                        IntStream.range(0, Plans.width(function))
                                .mapToObj(i -> rex.makeFieldAccess(child, i)),
                        conditions);
        List<RexNode> projects =
                through(node, Stream.concat(left.stream(), right.stream()), conditions);
        RexNode argument = call.getOperands().get(0).accept(onLeft(join, left));
        Operand container = Operands.hasItem(argument) ? null : scan.operands().of(argument);
        // Flink's AND goes on after a NULL, but a later filter must not see the rows of one.
        List<RexNode> tests =
                conditions.stream()
                        .map(part -> rex.makeCall(SqlStdOperatorTable.IS_TRUE, part))
                        .toList();
        return container == null || container.path() == null
                ? null
                : new LateralExplode(
                        scan, container, projects, RexUtil.composeConjunction(rex, tests, true));
    }

    /** The input of a Calc whose expressions may be evaluated elsewhere, or else the node. */
    private static RelNode belowCalc(RelNode node) {
        return node instanceof Calc calc
                        && Plans.isPlain(calc)
                        && calc.getProgram().getExprList().stream()
                                .allMatch(RexUtil::isDeterministic)
                ? calc.getInput()
                : node;
    }

    /** A node's columns, given those below its Calc if it is one, whose condition is added. */
    private static List<RexNode> through(
            RelNode node, Stream<RexNode> below, List<RexNode> conditions) {
        List<RexNode> inputs = below.toList();
        if (!(node instanceof Calc calc)) {
            return inputs;
        }
        RexShuttle inline = Plans.mappingColumns(column -> inputs.get(column.getIndex()));
        conditions.addAll(inline.apply(RelOptUtil.conjunctions(Plans.conditionOf(calc))));
        return inline.apply(Plans.projectsOf(calc));
    }

    private static RexShuttle onLeft(Correlate join, List<RexNode> left) {
        return new RexShuttle() {
            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                return access.getReferenceExpr() instanceof RexCorrelVariable row
                                && row.id.equals(join.getCorrelationId())
                        ? left.get(access.getField().getIndex())
                        : super.visitFieldAccess(access);
            }
        };
    }
}
