package io.github.flinkvariant.internal.table.parquet.read;

import java.io.Serializable;
import java.util.Map;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that a scan computes, as code that the planner has generated. An operand names
 * one as it would a column. Each takes a row of the computed columns that {@link #argument} names.
 */
public record ExpressionCode(
        Map<String, GeneratedFunction<MapFunction<RowData, @Nullable Object>>> byName)
        implements Serializable {
    public static final ExpressionCode NONE = new ExpressionCode(Map.of());

    public static String argument(String expression, int index) {
        return expression + "." + index;
    }
}
