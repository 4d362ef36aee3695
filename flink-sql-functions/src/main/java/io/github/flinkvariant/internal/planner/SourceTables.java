package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.table.parquet.PushdownSource;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.connectors.DynamicSourceUtils;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilityContext;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.types.logical.RowType;

/** Builds the sources of tables again, as the planner first built them. */
final class SourceTables {
    private SourceTables() {}

    /** The table with a new source, to which all that Flink has pushed is applied again. */
    static TableSourceTable withOptions(
            TableSourceTable table, ResolvedCatalogTable definition, Map<String, String> options) {
        ResolvedCatalogTable changed = definition.copy(options);
        ContextResolvedTable old = table.contextResolvedTable();
        // copy() would forget that a table is anonymous.
        ContextResolvedTable resolved =
                old.isAnonymous()
                        ? ContextResolvedTable.anonymous(changed)
                        : old.copy(options).copy(changed.getResolvedSchema());
        FlinkContext context = table.flinkContext();
        // No options from the catalog: they would replace hinted ones, such as 'path'.
        DynamicTableSource source =
                FactoryUtil.createDynamicTableSource(
                        PushdownSource.of(table.tableSource())
                                .map(PushdownSource::factory)
                                .orElse(null),
                        resolved.getIdentifier(),
                        changed,
                        Map.of(),
                        context.getTableConfig(),
                        context.getClassLoader(),
                        resolved.isTemporary());
        apply(table, List.of(table.abilitySpecs()), source);
        return table.copy(source, resolved, table.getRowType(), new SourceAbilitySpec[0]);
    }

    static void apply(
            TableSourceTable table, List<SourceAbilitySpec> abilities, DynamicTableSource source) {
        RowType produced =
                DynamicSourceUtils.createProducedType(
                        table.contextResolvedTable().getResolvedSchema(), source);
        for (SourceAbilitySpec ability : abilities) {
            ability.apply(
                    source,
                    new SourceAbilityContext(
                            table.flinkContext(), table.flinkTypeFactory(), produced));
            produced = ability.getProducedType().orElse(produced);
        }
    }
}
