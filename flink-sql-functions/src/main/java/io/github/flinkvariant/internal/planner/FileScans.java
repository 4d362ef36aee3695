package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.connector.table.FilesystemTables;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.optimize.program.FlinkChainedProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeContext;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;

/**
 * The steps for tables on directories. One gives a {@code filesystem} table in one of our formats
 * the source of {@code variant-files}, and the other hands that source its filter on partitions.
 */
final class FileScans {
    /** Where Flink would fix the partitions of a {@code filesystem} table. */
    private static final String PUSHDOWN_PHASE = "predicate_pushdown";

    /** By name, because a source and this step may come from different class loaders. */
    private static final String OUR_SOURCE =
            "io.github.flinkvariant.internal.connector.source.FilesTableSource";

    private static final String FLINKS_SOURCE =
            "org.apache.flink.connector.file.table.FileSystemTableSource";

    private FileScans() {}

    static <C extends FlinkOptimizeContext> void addTo(
            FlinkChainedProgram<C> program, Consumer<Throwable> onFailure) {
        List<String> phases = program.getProgramNames();
        int pushdown = phases.indexOf(PUSHDOWN_PHASE);
        if (pushdown < 0) {
            return;
        }
        program.addBefore(
                phases.get(pushdown + 1),
                "variant_partitions",
                (plan, unused) -> orUnchanged(plan, PartitionPushdown::rewrite, onFailure));
        program.addBefore(
                PUSHDOWN_PHASE,
                "variant_files",
                (plan, unused) ->
                        orUnchanged(
                                plan, root -> takeOver(root, new IdentityHashMap<>()), onFailure));
    }

    static boolean isOurs(DynamicTableSource source) {
        return source.getClass().getName().equals(OUR_SOURCE);
    }

    private static RelNode orUnchanged(
            RelNode plan, UnaryOperator<RelNode> step, Consumer<Throwable> onFailure) {
        try {
            return step.apply(plan);
        } catch (LinkageError | RuntimeException e) {
            onFailure.accept(e);
            return plan;
        }
    }

    /** Scans of one table keep sharing its definition, as an anonymous one gets a new name. */
    private static RelNode takeOver(
            RelNode node, Map<ContextResolvedTable, ContextResolvedTable> converted) {
        if (!(node instanceof LogicalTableScan scan)) {
            return Plans.mapInputs(node, input -> takeOver(input, converted));
        }
        if (!(scan.getTable() instanceof TableSourceTable table)
                || !(isOurs(table.tableSource())
                        || table.tableSource().getClass().getName().equals(FLINKS_SOURCE))
                || !(table.contextResolvedTable().getResolvedTable()
                        instanceof ResolvedCatalogTable definition)) {
            return scan;
        }
        Optional<Map<String, String>> options =
                FilesystemTables.sourceOptions(
                        definition.getOptions(), table.flinkContext().getClassLoader());
        if (options.isEmpty()) {
            return scan;
        }
        TableSourceTable ours = SourceTables.withOptions(table, definition, options.get());
        ContextResolvedTable shared =
                converted.computeIfAbsent(
                        table.contextResolvedTable(), old -> ours.contextResolvedTable());
        return new LogicalTableScan(
                scan.getCluster(),
                scan.getTraitSet(),
                scan.getHints(),
                ours.copy(ours.tableSource(), shared, ours.getRowType(), new SourceAbilitySpec[0]));
    }
}
