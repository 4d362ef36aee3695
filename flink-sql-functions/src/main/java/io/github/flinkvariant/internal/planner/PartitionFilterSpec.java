package io.github.flinkvariant.internal.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilityContext;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.utils.FlinkRexUtil;
import org.apache.flink.table.planner.utils.JavaScalaConversionUtil;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A filter on partitions as an ability of a scan. Flink applies a scan's abilities again whenever
 * it rebuilds the source, and tells scans apart by them.
 *
 * @param tests one for each partition column, on that column and those before it
 * @param text the whole condition, for EXPLAIN
 */
record PartitionFilterSpec(List<GeneratedFunction<?>> tests, String text)
        implements SourceAbilitySpec {
    static final PartitionFilterSpec NONE = new PartitionFilterSpec(List.of(), "");

    static PartitionFilterSpec of(
            PartitionConditions conditions, RexNode condition, FlinkContext context) {
        RowType row = conditions.partitionType();
        RexNode whole = conditions.onFirst(row.getFieldCount(), condition);
        if (whole.isAlwaysTrue()) {
            return NONE;
        }
        List<GeneratedFunction<?>> tests = new ArrayList<>();
        for (int columns = 1; columns <= row.getFieldCount(); columns++) {
            tests.add(GeneratedCode.ofTest(conditions.onFirst(columns, condition), row, context));
        }
        return new PartitionFilterSpec(
                tests,
                FlinkRexUtil.getExpressionString(
                        whole, JavaScalaConversionUtil.toScala(row.getFieldNames())));
    }

    /** By reflection, because the source may come from another class loader. */
    @Override
    public void apply(DynamicTableSource source, SourceAbilityContext context) {
        try {
            source.getClass().getMethod("applyPartitionFilter", List.class).invoke(source, tests);
        } catch (ReflectiveOperationException e) {
            throw new TableException("Cannot filter the partitions of " + source, e);
        }
    }

    @Override
    public Optional<RowType> getProducedType() {
        return Optional.empty();
    }

    @Override
    public boolean needAdjustFieldReferenceAfterProjection() {
        return false;
    }

    @Override
    public String getDigests(SourceAbilityContext context) {
        return "partitions=[" + text + "]";
    }

    /** Generated code has no equality, and the text says all that it does. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartitionFilterSpec spec && text.equals(spec.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
