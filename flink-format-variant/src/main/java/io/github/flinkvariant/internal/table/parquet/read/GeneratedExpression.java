package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.parquet.scan.ScanExpression;
import io.github.flinkvariant.internal.parquet.scan.Vector;
import java.util.List;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Runs an expression that Flink's planner has generated code for, on the entries of vectors. */
final class GeneratedExpression implements ScanExpression.RowFunction {
    private final MapFunction<RowData, @Nullable Object> function;
    private final VectorValues[] argumentValues;
    private final VectorValues result;

    GeneratedExpression(
            GeneratedFunction<MapFunction<RowData, @Nullable Object>> code,
            List<LogicalType> argumentTypes,
            LogicalType type) {
        this.function = code.newInstance(Thread.currentThread().getContextClassLoader());
        this.argumentValues =
                argumentTypes.stream().map(VectorValues::new).toArray(VectorValues[]::new);
        this.result = new VectorValues(type);

        try {
            FunctionUtils.openFunction(function, DefaultOpenContext.INSTANCE);
        } catch (Exception e) {
            throw new ScanExpression.Failure(e);
        }
    }

    Vector.Form form() {
        return result.form();
    }

    @Override
    public void apply(Vector[] arguments, int from, Vector out, int index) {
        // A new row costs less than the collector's barriers on stores into an old one.
        GenericRowData row = new GenericRowData(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            row.setField(i, argumentValues[i].get(arguments[i], from));
        }
        Object value;
        try {
            value = function.map(row);
        } catch (Exception e) {
            throw new ScanExpression.Failure(e);
        }
        // A vector keeps only the digits of a decimal, so the scale must be that of the type.
        if (value instanceof DecimalData decimal && decimal.scale() != result.scale()) {
            value =
                    DecimalData.fromBigDecimal(
                            decimal.toBigDecimal(), result.precision(), result.scale());
        }
        if (value == null) {
            out.setNull(index);
        } else {
            result.set(value, out, index);
        }
    }
}
