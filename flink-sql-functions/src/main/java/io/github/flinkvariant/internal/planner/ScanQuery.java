package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.TopKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/**
 * A batch scan with the projection and the filter above it, while work moves from those into the
 * scan. Expressions refer to the scan's old columns and, after those, to the ones that it computes.
 */
final class ScanQuery {
    private final ScanRewriter rewriter;
    private final Operands operands;
    private final RexBuilder rex;
    private final int oldWidth;
    private final List<ComputedColumn> computed = new ArrayList<>();
    private final List<RelDataType> computedTypes = new ArrayList<>();
    private final ScanCondition condition;
    private final List<RexNode> projects;
    private final @Nullable RexNode residual;
    private final ScanExpressions expressions;
    private @Nullable TopKey top;

    /** If the scan explodes a path, that. Its child then counts as the last of the old columns. */
    private final @Nullable Operand exploded;

    private ScanQuery(
            ScanRewriter rewriter,
            List<RexNode> projects,
            @Nullable RexNode condition,
            @Nullable Operand exploded) {
        this.exploded = exploded;
        this.rewriter = rewriter;
        this.expressions = new ScanExpressions(this, rewriter);
        int width = Plans.width(rewriter.scan());
        Operands stored = rewriter.operands();
        this.operands = exploded == null ? stored : stored.with(width, childName(rewriter));
        this.rex = rewriter.scan().getCluster().getRexBuilder();
        this.oldWidth = exploded == null ? width : width + 1;
        this.condition = ScanCondition.of(rewriter.scan(), stored, condition);
        RexShuttle paths = new TypedPaths(this, operands, rewriter.scan().getCluster());
        this.projects = paths.apply(projects);
        this.residual =
                this.condition.residual() == null ? null : this.condition.residual().accept(paths);
    }

    /** Null unless the node is a scan that can be given other columns, or a plain Calc on one. */
    static @Nullable ScanQuery of(RelNode node) {
        ScanRewriter rewriter = ScanRewriter.of(node instanceof Calc calc ? calc.getInput() : node);
        if (rewriter == null || !rewriter.canReshape()) {
            return null;
        }
        if (node instanceof Calc calc) {
            return Plans.isPlain(calc)
                    ? new ScanQuery(rewriter, Plans.projectsOf(calc), Plans.conditionOf(calc), null)
                    : null;
        }
        return new ScanQuery(
                rewriter,
                IntStream.range(0, Plans.width(node)).mapToObj(i -> Plans.column(node, i)).toList(),
                null,
                null);
    }

    /**
     * Null unless the node is a {@link LateralExplode}. Such a scan gives only what it can group
     * by.
     */
    static @Nullable ScanQuery exploding(RelNode node) {
        LateralExplode join = LateralExplode.of(node);
        return join == null
                ? null
                : new ScanQuery(join.scan(), join.projects(), join.condition(), join.container());
    }

    private static String childName(ScanRewriter rewriter) {
        return rewriter.freshPrefix() + "child";
    }

    List<RexNode> projects() {
        return projects;
    }

    /** What the scan does not decide of the filter. */
    @Nullable RexNode residual() {
        return residual;
    }

    /** What a scan that aggregates can compute. */
    ScanExpressions expressions() {
        return expressions;
    }

    /** See {@link ScanRewriter#aggregatesAcrossFiles}. */
    boolean aggregatesAcrossFiles() {
        return rewriter.aggregatesAcrossFiles();
    }

    /** Whether the scan would group by a column, which is otherwise an aggregate or a failure. */
    boolean isKey(RexInputRef column) {
        return column.getIndex() < oldWidth || valueOf(column) != null;
    }

    /** Lets the scan leave out the rows that cannot be among the first. */
    void keepOnly(TopKey first) {
        top = first;
    }

    /** The value or the failure that the scan reads for a column, if it is either. */
    @Nullable ComputedColumn definitionOf(RexInputRef column) {
        return column.getIndex() < oldWidth
                ? valueOf(column)
                : computed.get(column.getIndex() - oldWidth);
    }

    /** A reference to a computed column, which is added if it is new. */
    RexNode column(ComputedColumn column, RelDataType type) {
        if (!computed.contains(column)) {
            computed.add(column);
            computedTypes.add(type);
        }
        int index = computed.indexOf(column);
        return rex.makeInputRef(computedTypes.get(index), oldWidth + index);
    }

    /** The scalar that the scan reads for a column, or null if the expression is anything else. */
    @Nullable ComputedColumn valueOf(RexNode expression) {
        if (!(expression instanceof RexInputRef column)) {
            return null;
        }
        if (column.getIndex() >= oldWidth) {
            ComputedColumn value = computed.get(column.getIndex() - oldWidth);
            return value.kind() == ScanOutput.Kind.VALUE ? value : null;
        }
        Operand operand = operands.of(column);
        return operand == null
                        || operand.path() != null
                        || !SqlOperandType.supports(SqlOperandType.of(operand))
                ? null
                : ComputedColumn.value(operand, CastMode.SQL);
    }

    /**
     * Whether the scan can group by a column. Whole records are too rarely alike for that to pay.
     */
    boolean canGroupBy(int column) {
        if (column >= oldWidth) {
            return !computed.get(column - oldWidth).isWholeJson();
        }
        return column < Plans.width(rewriter.scan())
                && (rewriter.isPartitionKey(column)
                        || valueOf(Plans.column(rewriter.scan(), column)) != null);
    }

    /**
     * A Calc over a new scan, which has just the columns that the expressions use.
     *
     * @param needs what the plan above needs of each output
     */
    RelNode build(
            List<RexNode> outputs,
            @Nullable RexNode filter,
            RelDataType outputType,
            ColumnNeeds needs) {
        BitSet used = RelOptUtil.InputFinder.bits(outputs, filter).toBitSet();
        for (int i = 0; i < computed.size(); i++) {
            if (computed.get(i).equals(ComputedColumn.ROWS)) {
                used.set(oldWidth + i);
            }
        }
        if (used.isEmpty()) {
            used.set(0); // Flink wants a column.
        }
        List<Integer> kept = used.stream().boxed().toList();
        RelDataTypeFactory.Builder fields = rex.getTypeFactory().builder();
        Map<String, ComputedColumn> named = new HashMap<>();
        for (int column : kept) {
            if (column < oldWidth) {
                fields.add(rewriter.scan().getRowType().getFieldList().get(column));
            } else {
                String name = rewriter.freshName(named.size());
                named.put(name, computed.get(column - oldWidth));
                fields.add(name, computedTypes.get(column - oldWidth));
            }
        }
        RelDataType rowType = fields.build();
        RexShuttle renumber =
                Plans.mappingColumns(
                        column ->
                                new RexInputRef(kept.indexOf(column.getIndex()), column.getType()));
        List<RexNode> moved = renumber.apply(outputs);
        RexNode movedFilter = filter == null ? null : filter.accept(renumber);
        ColumnNeeds scanNeeds = new ColumnNeeds(kept.size(), Need.NOTHING);
        scanNeeds.addCalc(moved, movedFilter, needs);
        named.putAll(expressions.hiddenColumns());
        if (exploded != null) {
            named.put(
                    childName(rewriter),
                    ComputedColumn.value(exploded, CastMode.TRY).as(ScanOutput.Kind.EXPLODE));
        }
        RelNode scan =
                rewriter.reshape(rowType, named, scanNeeds, condition, top, expressions.spec());
        return Plans.calc(scan, moved, movedFilter, outputType);
    }
}
