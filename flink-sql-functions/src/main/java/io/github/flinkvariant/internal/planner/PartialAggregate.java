package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalAggregate;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalExpand;
import org.jspecify.annotations.Nullable;

/**
 * Moves the first part of a batch aggregate into its scan. The scan computes an expression itself,
 * or groups by its columns, and Flink then evaluates it once for each group.
 */
final class PartialAggregate {
    private final Aggregate aggregate;
    private final ScanQuery query;
    private final RexBuilder rex;

    /** What repeats each row for several sets of keys, as for COUNT(DISTINCT) or ROLLUP. */
    private final @Nullable FlinkLogicalExpand expand;

    /** The outputs of the Calc on the scan. */
    private final List<RexNode> outputs = new ArrayList<>();

    /** For each column of the new aggregate's input, its expression in each set of keys. */
    private final List<List<RexNode>> columns = new ArrayList<>();

    private PartialAggregate(
            Aggregate aggregate, @Nullable FlinkLogicalExpand expand, ScanQuery query) {
        this.aggregate = aggregate;
        this.expand = expand;
        this.query = query;
        this.rex = aggregate.getCluster().getRexBuilder();
    }

    /** Null unless the aggregate is on a scan that can group its rows. */
    static @Nullable RelNode rewrite(FlinkLogicalAggregate aggregate) {
        FlinkLogicalExpand expand =
                aggregate.getInput() instanceof FlinkLogicalExpand input ? input : null;
        RelNode rows = expand == null ? aggregate.getInput() : expand.getInput();
        ScanQuery plain = ScanQuery.of(rows);
        ScanQuery query = plain != null ? plain : ScanQuery.exploding(rows);
        return query == null || aggregate.getGroupType() != Aggregate.Group.SIMPLE
                ? null
                : new PartialAggregate(aggregate, expand, query).build();
    }

    private @Nullable RelNode build() {
        RexNode residual = query.expressions().filterBy(query.residual());
        boolean ordered =
                aggregate.getAggCallList().stream().anyMatch(PartialCalls::addsFloatingPoint);
        if (ordered) {
            query.expressions().computeAll();
        }
        aggregate.getGroupSet().forEach(this::addColumn);
        PartialCalls partials = new PartialCalls(query, rex);
        List<PartialCalls.Final> finals = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            List<RexNode> arguments =
                    call.getArgList().stream()
                            .map(this::expressionOf)
                            .filter(Objects::nonNull)
                            .toList();
            List<PartialCalls.Final> restated =
                    arguments.size() == call.getArgList().size()
                            ? partials.restate(call, arguments)
                            : null;
            if (restated == null) {
                return null;
            }
            finals.addAll(restated);
        }
        List<List<Integer>> arguments = new ArrayList<>();
        List<Integer> filters = new ArrayList<>();
        for (PartialCalls.Final call : finals) {
            arguments.add(
                    call.arguments().stream()
                            .map(
                                    argument ->
                                            addExpression(
                                                    call.distinct() ? asKey(argument) : argument))
                            .toList());
            filters.add(call.filter() < 0 ? -1 : addColumn(call.filter()));
        }
        RelNode input =
                ordered && (residual != null || !keepsOrderOfTerms()) ? null : input(residual);
        if (input == null) {
            return null;
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (int i = 0; i < finals.size(); i++) {
            calls.add(callOf(finals.get(i), arguments.get(i), filters.get(i), input));
        }
        ImmutableBitSet keys = ImmutableBitSet.range(aggregate.getGroupCount());
        return finish(aggregate.copy(aggregate.getTraitSet(), input, keys, List.of(keys), calls));
    }

    /** A column of the old aggregate's input in each set of keys, over the old Calc's outputs. */
    private List<RexNode> versionsOf(int column) {
        return expand == null
                ? List.of(Plans.column(aggregate.getInput(), column))
                : expand.projects().stream().map(set -> set.get(column)).toList();
    }

    /** A column's expression over the scan, if it has just one. */
    private @Nullable RexNode expressionOf(int column) {
        List<RexNode> versions = versionsOf(column);
        return Set.copyOf(versions).size() == 1 && versions.get(0) instanceof RexInputRef output
                ? query.projects().get(output.getIndex())
                : null;
    }

    private int addColumn(int column) {
        columns.add(
                Plans.mappingColumns(old -> output(asKey(query.projects().get(old.getIndex()))))
                        .apply(versionsOf(column)));
        return columns.size() - 1;
    }

    /** The expression itself, for Flink to evaluate, or a column that the scan computes. */
    private RexNode asKey(RexNode expression) {
        ScanExpressions expressions = query.expressions();
        ComputedColumn computed =
                expressions.isWorthComputingAsKey(expression)
                        ? expressions.compute(expression)
                        : null;
        // Some of Flink's functions give NULL against their type. A call's FILTER must be NOT NULL.
        RelDataType type = expression.getType();
        boolean nullable = type.isNullable() || !SqlTypeUtil.isBoolean(type);
        return computed == null
                ? expression
                : query.column(
                        computed, rex.getTypeFactory().createTypeWithNullability(type, nullable));
    }

    private int addExpression(RexNode expression) {
        columns.add(
                Collections.nCopies(
                        expand == null ? 1 : expand.projects().size(), output(expression)));
        return columns.size() - 1;
    }

    /** Without an Expand, outputs and columns are the same list. */
    private RexNode output(RexNode expression) {
        outputs.add(expression);
        if (expand != null && outputs.indexOf(expression) < outputs.size() - 1) {
            outputs.remove(outputs.size() - 1);
        }
        return rex.makeInputRef(expression.getType(), outputs.indexOf(expression));
    }

    /**
     * Whether a reader adds a group's terms in the order in which Flink would. For that it must
     * have just the query's groups, through all its files. With a text to aggregate, Flink sorts
     * the rows.
     */
    private boolean keepsOrderOfTerms() {
        if (expand != null || !query.aggregatesAcrossFiles()) {
            return false;
        }
        List<RexNode> keys =
                outputs.subList(0, aggregate.getGroupCount()).stream()
                        .map(TypedPaths::unguarded)
                        .toList();
        return aggregate.getAggCallList().stream()
                        .noneMatch(call -> SqlTypeUtil.isString(call.getType()))
                && outputs.stream()
                        .flatMap(output -> Plans.columnsIn(output).stream())
                        .filter(query::isKey)
                        .allMatch(keys::contains);
    }

    /** The new aggregate's input, or null if the scan cannot group by what that uses. */
    private @Nullable RelNode input(@Nullable RexNode residual) {
        List<RexNode> all = Stream.concat(outputs.stream(), Stream.ofNullable(residual)).toList();
        if (!all.stream().allMatch(RexUtil::isDeterministic)
                || !RelOptUtil.InputFinder.bits(all, null).asList().stream()
                        .allMatch(query::canGroupBy)) {
            return null;
        }
        RexShuttle rounding = new KeyRounding(query).shuttleFor(all);
        RelNode calc =
                query.build(
                        rounding.apply(outputs),
                        residual == null ? null : residual.accept(rounding),
                        RexUtil.createStructType(rex.getTypeFactory(), outputs),
                        new ColumnNeeds(outputs.size(), Need.BYTES));
        if (expand == null) {
            return calc;
        }
        List<List<RexNode>> sets =
                IntStream.range(0, expand.projects().size())
                        .mapToObj(set -> columns.stream().map(column -> column.get(set)).toList())
                        .toList();
        return new FlinkLogicalExpand(
                calc.getCluster(),
                expand.getTraitSet(),
                calc,
                sets,
                aggregate.getGroupSet().indexOf(expand.expandIdIndex()));
    }

    /** Later versions of Calcite deprecate the one method that all have. */
    @SuppressWarnings("deprecation")
    private AggregateCall callOf(
            PartialCalls.Final call, List<Integer> arguments, int filter, RelNode input) {
        return AggregateCall.create(
                call.function(),
                call.distinct(),
                false,
                false,
                arguments,
                filter,
                null,
                RelCollations.EMPTY,
                aggregate.getGroupCount(),
                input,
                null,
                null);
    }

    /**
     * Divides each AVG's sum by its count, as Flink's AVG does, and restores the columns' types.
     */
    private RelNode finish(RelNode combined) {
        List<RexNode> results = new ArrayList<>();
        int next = 0;
        for (RelDataTypeField field : aggregate.getRowType().getFieldList()) {
            int call = field.getIndex() - aggregate.getGroupCount();
            RexNode result = Plans.column(combined, next++);
            if (call >= 0
                    && aggregate.getAggCallList().get(call).getAggregation().getKind()
                            == SqlKind.AVG) {
                if (SqlTypeUtil.isApproximateNumeric(result.getType())) {
                    // The sum of an AVG starts at zero, so it is never a negative zero.
                    result =
                            rex.makeCall(
                                    SqlStdOperatorTable.PLUS,
                                    result,
                                    rex.makeApproxLiteral(BigDecimal.ZERO));
                }
                result =
                        rex.makeCall(
                                SqlStdOperatorTable.DIVIDE, result, Plans.column(combined, next++));
            }
            results.add(
                    result.getType().equals(field.getType())
                            ? result
                            : rex.makeAbstractCast(field.getType(), result));
        }
        return Plans.project(combined, results, aggregate.getRowType());
    }
}
