package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.keys.Converted;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.ExpressionCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.functions.utils.ScalarSqlFunction;
import org.apache.flink.table.planner.utils.ShortcutUtils;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that an aggregating scan computes for each row, by code that Flink generates. The
 * alternative is to group by their columns, which saves nothing if those have many values.
 */
final class ScanExpressions {
    private final ScanQuery query;
    private final ScanRewriter rewriter;
    private final Map<RexNode, ComputedColumn> results = new HashMap<>();
    private final Map<String, ComputedColumn> hiddenColumns = new HashMap<>();
    private final Map<String, GeneratedFunction<?>> code = new LinkedHashMap<>();
    private final StringJoiner text = new StringJoiner(", ");

    /** Whether Flink is left with a filter. An expression must not see the rows that fail it. */
    private boolean filteredLater;

    private boolean computesAll;

    ScanExpressions(ScanQuery query, ScanRewriter rewriter) {
        this.query = query;
        this.rewriter = rewriter;
    }

    /** Takes over a filter if it can, and returns what is left. It comes before all other calls. */
    @Nullable RexNode filterBy(@Nullable RexNode condition) {
        ComputedColumn verdict = condition == null ? null : compute(condition);
        if (verdict == null) {
            filteredLater = condition != null;
            return condition;
        }
        hiddenColumns.put(rewriter.freshPrefix() + "filter", verdict.as(ScanOutput.Kind.FILTER));
        return null;
    }

    /** Makes every expression worth computing, so that no further key divides a group. */
    void computeAll() {
        computesAll = true;
    }

    /** The column that holds an expression's value, or null if the scan cannot compute it. */
    @Nullable ComputedColumn compute(RexNode expression) {
        return !filteredLater && isScalar(expression.getType()) && runsInScan(expression)
                ? results.computeIfAbsent(expression, this::generate)
                : null;
    }

    /** Whether to group by an expression's columns. Texts and booleans tend to have few values. */
    boolean isWorthGrouping(RexNode expression) {
        return valuesIn(expression).stream()
                .map(RexNode::getType)
                .allMatch(
                        type ->
                                !computesAll
                                        && (SqlTypeUtil.isCharacter(type)
                                                || SqlTypeUtil.isBoolean(type)));
    }

    /**
     * Whether computing is likely to cost less than grouping by the expression's columns. Of one
     * column, each dictionary entry is computed once, so there is little to lose.
     */
    boolean isWorthComputing(RexNode expression) {
        boolean column = TypedPaths.unguarded(expression) instanceof RexInputRef;
        return !column && (valuesIn(expression).size() == 1 || !isWorthGrouping(expression));
    }

    /** The same for a key. The scan rounds a column faster than it runs generated code. */
    boolean isWorthComputingAsKey(RexNode expression) {
        return isWorthComputing(expression)
                && (computesAll || !KeyRounding.roundsAll(query, expression));
    }

    /** The arguments and the filter, which the scan reads but does not give. */
    Map<String, ComputedColumn> hiddenColumns() {
        return hiddenColumns;
    }

    @Nullable ExpressionsSpec spec() {
        return code.isEmpty() ? null : new ExpressionsSpec(Map.copyOf(code), text.toString());
    }

    private ComputedColumn generate(RexNode expression) {
        String name = rewriter.freshPrefix() + code.size();
        List<RexInputRef> columns = Plans.columnsIn(expression);
        List<LogicalType> types = new ArrayList<>();
        for (RexInputRef column : columns) {
            hiddenColumns.put(
                    ExpressionCode.argument(name, types.size()),
                    Objects.requireNonNull(query.definitionOf(column)));
            types.add(FlinkTypeFactory.toLogicalType(column.getType()));
        }
        RexNode onArguments =
                expression.accept(
                        Plans.mappingColumns(
                                column ->
                                        new RexInputRef(
                                                columns.indexOf(column), column.getType())));
        code.put(
                name,
                GeneratedCode.ofValue(
                        onArguments,
                        RowType.of(types.toArray(LogicalType[]::new)),
                        ShortcutUtils.unwrapContext(rewriter.scan())));
        text.add(name + "=" + onArguments);
        LogicalType type = FlinkTypeFactory.toLogicalType(expression.getType()).copy(true);
        return ComputedColumn.value(
                new Operand(name, null, new SqlOperandType(type)), CastMode.SQL);
    }

    private List<RexInputRef> valuesIn(RexNode expression) {
        return Plans.columnsIn(expression).stream()
                .filter(column -> query.valueOf(column) != null)
                .toList();
    }

    /** A user's function may need a running task, which the scan's code does not have. */
    @SuppressWarnings("deprecation") // Flink still plans functions of the old kind.
    private boolean runsInScan(RexNode expression) {
        if (expression instanceof RexInputRef column) {
            return query.definitionOf(column) != null;
        }
        if (!(expression instanceof RexCall call)) {
            return expression instanceof RexLiteral;
        }
        boolean builtIn =
                call.getOperator() instanceof BridgingSqlFunction function
                        ? function.getDefinition() instanceof BuiltInFunctionDefinition
                                || function.getDefinition() instanceof Converted
                        : !(call.getOperator() instanceof ScalarSqlFunction);
        return builtIn
                && call.getOperator().isDeterministic()
                && !call.getOperator().isDynamicFunction()
                && call.getOperands().stream().allMatch(this::runsInScan);
    }

    private static boolean isScalar(RelDataType type) {
        LogicalType logical = FlinkTypeFactory.toLogicalType(type);
        // The type of an empty literal has no spelling.
        return SqlOperandType.supports(logical)
                && !logical.is(LogicalTypeRoot.VARIANT)
                && !(SqlTypeUtil.isString(type) && type.getPrecision() == 0);
    }
}
