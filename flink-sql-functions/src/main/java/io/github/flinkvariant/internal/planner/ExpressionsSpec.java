package io.github.flinkvariant.internal.planner;

import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilityContext;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that a scan computes, as an ability of that scan.
 *
 * @param text the expressions, for EXPLAIN
 */
record ExpressionsSpec(Map<String, GeneratedFunction<?>> code, String text)
        implements SourceAbilitySpec {
    /** By reflection, because the source may come from another class loader. */
    @Override
    public void apply(DynamicTableSource source, SourceAbilityContext context) {
        try {
            source.getClass().getMethod("applyExpressions", Map.class).invoke(source, code);
        } catch (ReflectiveOperationException e) {
            throw new TableException("Cannot give expressions to " + source, e);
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
        return "expressions=[" + text + "]";
    }

    /** Generated code has no equality, and the text says all that it does. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ExpressionsSpec spec && text.equals(spec.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
