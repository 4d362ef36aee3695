package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.scan.Aggregation;
import io.github.flinkvariant.internal.parquet.scan.Explosion;
import io.github.flinkvariant.internal.parquet.scan.ScanExpression;
import io.github.flinkvariant.internal.parquet.scan.ScanInput;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.parquet.scan.Vector;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Some fields of a plan as the inputs and outputs of a scan, and those outputs as Flink's data. */
final class ScanColumns {
    private final List<ScanInput> inputs = new ArrayList<>();
    private final List<ComputedColumn> read = new ArrayList<>();
    private final List<ScanExpression> expressions = new ArrayList<>();
    private final List<ScanOutput> outputs = new ArrayList<>();
    private final ReadPlan plan;
    private final List<RowType.RowField> fields;
    private final @Nullable ScanExpression filter;
    private final VectorValues[] values;
    private final boolean[] nullable;

    /** A field that the plan does not compute is an ordinary column, of a scalar type. */
    ScanColumns(ReadPlan plan, List<RowType.RowField> fields) {
        this.plan = plan;
        this.fields = fields;
        this.values = new VectorValues[fields.size()];
        this.nullable = new boolean[fields.size()];
        List<ComputedColumn> columns = new ArrayList<>();
        for (RowType.RowField field : fields) {
            values[columns.size()] = new VectorValues(field.getType());
            nullable[columns.size()] = field.getType().isNullable();
            columns.add(plan.computed().getOrDefault(field.getName(), ordinary(field)));
        }
        List<Operand> evaluated =
                columns.stream()
                        .map(ComputedColumn::operand)
                        .filter(this::isExpression)
                        .distinct()
                        .toList();
        evaluated.forEach(operand -> expressions.add(expression(operand)));
        this.filter =
                plan.computed().values().stream()
                        .filter(column -> column.kind() == ScanOutput.Kind.FILTER)
                        .map(column -> expression(Objects.requireNonNull(column.operand())))
                        .findAny()
                        .orElse(null);
        // Expressions are numbered after all that is read.
        columns.stream().filter(column -> !isExpression(column.operand())).forEach(this::outputOf);
        for (ComputedColumn column : columns) {
            int expression = evaluated.indexOf(column.operand());
            outputs.add(
                    expression < 0
                            ? outputOf(column)
                            : new ScanOutput(
                                    column.kind(), inputs.size() + expression, column.rounding()));
        }
    }

    Aggregation aggregation() {
        Explosion explosion =
                plan.computed().entrySet().stream()
                        .filter(column -> column.getValue().kind() == ScanOutput.Kind.EXPLODE)
                        .map(column -> new Explosion(column.getKey(), inputOf(column.getValue())))
                        .findAny()
                        .orElse(null);
        return new Aggregation(inputs, explosion, filter, expressions, outputs);
    }

    List<ScanInput> inputs() {
        return inputs;
    }

    List<ScanOutput> outputs() {
        return outputs;
    }

    @Nullable Object get(int output, Vector vector, int index) {
        Object value = values[output].get(vector, index);
        if (value == null && !nullable[output]) {
            RowType.RowField field = fields.get(output);
            throw new ParquetDecodingException(
                    "The column "
                            + Excerpts.quote(field.getName())
                            + " holds a null, but is declared "
                            + field.getType().asSummaryString());
        }
        return value;
    }

    /** The bytes of an entry beyond those that every value takes. */
    int payloadBytes(int output, Vector vector, int index) {
        return values[output].form() == Vector.Form.BINARY ? vector.length(index) : 0;
    }

    /** Adds the column's operand to the inputs, unless it is among them. */
    private ScanOutput outputOf(ComputedColumn column) {
        Operand operand = column.operand();
        ComputedColumn input =
                operand == null ? null : ComputedColumn.value(operand, column.mode());
        if (operand != null && !read.contains(input)) {
            read.add(input);
            inputs.add(inputOf(column));
        }
        return new ScanOutput(column.kind(), read.indexOf(input), column.rounding());
    }

    private ScanInput inputOf(ComputedColumn column) {
        Operand operand = Objects.requireNonNull(column.operand());
        return new ScanInput(operand, new SqlVectorType(operand, column.mode(), plan.zone()));
    }

    private boolean isExpression(@Nullable Operand operand) {
        return operand != null && plan.expressions().byName().containsKey(operand.column());
    }

    private ScanExpression expression(Operand operand) {
        List<ComputedColumn> arguments =
                Stream.iterate(0, index -> index + 1)
                        .map(
                                index ->
                                        plan.computed()
                                                .get(
                                                        ExpressionCode.argument(
                                                                operand.column(), index)))
                        .takeWhile(Objects::nonNull)
                        .toList();
        GeneratedExpression function =
                new GeneratedExpression(
                        Objects.requireNonNull(plan.expressions().byName().get(operand.column())),
                        arguments.stream().map(ScanColumns::typeOf).toList(),
                        SqlOperandType.of(operand));
        return new ScanExpression(
                arguments.stream().map(this::outputOf).toList(), function.form(), function);
    }

    private static LogicalType typeOf(ComputedColumn argument) {
        LogicalType type = SqlOperandType.of(Objects.requireNonNull(argument.operand()));
        if (argument.kind() == ScanOutput.Kind.FAILURE) {
            return VarCharType.STRING_TYPE;
        }
        return type.is(LogicalTypeRoot.VARIANT) ? new BooleanType() : type;
    }

    private static ComputedColumn ordinary(RowType.RowField field) {
        return ComputedColumn.value(
                new Operand(field.getName(), null, new SqlOperandType(field.getType().copy(true))),
                CastMode.SQL);
    }
}
