package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.table.parquet.PushdownOptions;
import io.github.flinkvariant.internal.table.parquet.PushdownSource;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.TopKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.abilities.source.ProjectPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.ReadingMetadataSpec;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalTableSourceScan;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.planner.plan.stats.FlinkStatistic;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Creates a {@code variant-parquet} scan anew, with what it is to read as options. */
final class ScanRewriter {

    private final FlinkLogicalTableSourceScan scan;
    private final TableSourceTable table;
    private final ResolvedCatalogTable definition;

    private ScanRewriter(FlinkLogicalTableSourceScan scan, ResolvedCatalogTable definition) {
        this.scan = scan;
        this.table = scan.relOptTable();
        this.definition = definition;
    }

    /** Null unless the node is a scan that takes pushdown. */
    static @Nullable ScanRewriter of(RelNode node) {
        return node instanceof FlinkLogicalTableSourceScan scan
                        && scan.relOptTable().contextResolvedTable().getResolvedTable()
                                instanceof ResolvedCatalogTable definition
                        && accepts(scan.relOptTable().tableSource(), definition)
                ? new ScanRewriter(scan, definition)
                : null;
    }

    FlinkLogicalTableSourceScan scan() {
        return scan;
    }

    /** What the scan can read from its files. */
    Operands operands() {
        Map<Integer, String> stored = new HashMap<>();
        for (RelDataTypeField field : scan.getRowType().getFieldList()) {
            if (isStored(field.getName())) {
                stored.put(field.getIndex(), field.getName());
            }
        }
        return new Operands(stored, !table.isStreamingMode());
    }

    boolean isPartitionKey(int field) {
        return definition.getPartitionKeys().contains(scan.getRowType().getFieldNames().get(field));
    }

    /** Whether the scan gives only physical columns, each whole, so that it can be given others. */
    boolean canReshape() {
        return table.tableSource() instanceof SupportsProjectionPushDown
                && physicalColumns().containsAll(scan.getRowType().getFieldNames())
                && Arrays.stream(table.abilitySpecs())
                        .noneMatch(
                                ability ->
                                        ability instanceof ProjectPushDownSpec projection
                                                && Arrays.stream(projection.getProjectedFields())
                                                        .anyMatch(path -> path.length > 1));
    }

    /** Whether a reader keeps its partial aggregates from one file to the next. */
    boolean aggregatesAcrossFiles() {
        return FileScans.isOurs(table.tableSource());
    }

    /** A name that no column of the table has. */
    String freshName(int number) {
        String name = "c$" + number;
        while (definition.getResolvedSchema().getColumn(name).isPresent()) {
            name = "c" + name;
        }
        return name;
    }

    /** What no column of the table starts with, and no {@link #freshName}. */
    String freshPrefix() {
        String prefix = "e$";
        while (startsColumn(prefix)) {
            prefix = "e" + prefix;
        }
        return prefix;
    }

    private boolean startsColumn(String prefix) {
        return definition.getResolvedSchema().getColumnNames().stream()
                .anyMatch(name -> name.startsWith(prefix));
    }

    /** The scan with the same columns. Its filter may pass more than the condition does. */
    RelNode narrow(ColumnNeeds needs, @Nullable RexNode condition) {
        RowFilter filter =
                condition == null
                        ? null
                        : new FilterConverter(operands(), false, null).convert(condition);
        Map<String, String> added = options(scan.getRowType(), needs, filter);
        return added.isEmpty()
                ? scan
                : scanOf(recreate(added, definition.getResolvedSchema()), added);
    }

    /** The scan with other columns: some of the table's, and some that it computes. */
    RelNode reshape(
            RelDataType rowType,
            Map<String, ComputedColumn> computed,
            ColumnNeeds needs,
            ScanCondition condition,
            @Nullable TopKey top,
            @Nullable ExpressionsSpec expressions) {
        Map<String, String> added = options(rowType, needs, condition.filter());
        if (top != null) {
            PushdownOptions.putTop(added, top);
        }
        if (!computed.isEmpty()) {
            PushdownOptions.putColumns(added, computed);
        }
        RowType produced = FlinkTypeFactory.toLogicalRowType(rowType);
        List<Column> columns = new ArrayList<>(definition.getResolvedSchema().getColumns());
        List<String> physical = new ArrayList<>(physicalColumns());
        for (RowType.RowField field : produced.getFields()) {
            if (computed.containsKey(field.getName())) {
                columns.add(Column.physical(field.getName(), DataTypes.of(field.getType())));
                physical.add(field.getName());
            }
        }
        ResolvedSchema schema =
                new ResolvedSchema(
                        columns,
                        List.of(),
                        definition.getResolvedSchema().getPrimaryKey().orElse(null));
        TableSourceTable created = recreate(added, schema);

        int[][] projection =
                produced.getFieldNames().stream()
                        .map(name -> new int[] {physical.indexOf(name)})
                        .toArray(int[][]::new);
        List<SourceAbilitySpec> abilities =
                new ArrayList<>(List.of(new ProjectPushDownSpec(projection, produced)));
        if (created.tableSource() instanceof SupportsReadingMetadata) {
            abilities.add(new ReadingMetadataSpec(List.of(), produced));
        }
        if (expressions != null) {
            abilities.add(expressions);
        }
        SourceTables.apply(table, abilities, created.tableSource());
        abilities.addAll(0, List.of(table.abilitySpecs()));

        // Flink merges scans that differ only in their projections, and would take the first for
        // all.
        Map<String, String> hint = new TreeMap<>(added);
        hint.put("replaces", String.join(";", scan.getRowType().getFieldNames()));
        hint.put("with", String.join(";", rowType.getFieldNames()));
        return scanOf(
                created.replace(
                                created.tableSource(),
                                rowType,
                                abilities.toArray(SourceAbilitySpec[]::new))
                        .copy(statistic(condition.selectivity())),
                hint);
    }

    /** The source comes first, as a table over a DataStream throws when asked for its options. */
    private static boolean accepts(DynamicTableSource source, ResolvedCatalogTable definition) {
        return PushdownSource.of(source)
                .map(
                        ours ->
                                ours.readsDataFiles()
                                        && PushdownOptions.allows(definition.getOptions()))
                .orElseGet(
                        () ->
                                FileScans.isOurs(source)
                                        && PushdownOptions.accepts(definition.getOptions()));
    }

    private List<String> physicalColumns() {
        return DataType.getFieldNames(definition.getResolvedSchema().toPhysicalRowDataType());
    }

    private boolean isStored(String column) {
        return definition
                        .getResolvedSchema()
                        .getColumn(column)
                        .filter(Column::isPhysical)
                        .filter(this::takesPushdown)
                        .isPresent()
                && PushdownSource.of(table.tableSource())
                        .map(ours -> ours.isStored(column))
                        .orElseGet(() -> !definition.getPartitionKeys().contains(column));
    }

    /** Pruning ROW columns would keep streaming scans apart that a savepoint has merged. */
    private boolean takesPushdown(Column column) {
        return !table.isStreamingMode()
                || !column.getDataType().getLogicalType().is(LogicalTypeRoot.ROW);
    }

    private Map<String, String> options(
            RelDataType rowType, ColumnNeeds needs, @Nullable RowFilter filter) {
        Map<String, String> options = new TreeMap<>();
        for (RelDataTypeField field : rowType.getFieldList()) {
            Need need = needs.get(field.getIndex());
            if (isStored(field.getName())
                    && FlinkTypeFactory.toLogicalType(field.getType())
                            .isAnyOf(LogicalTypeRoot.VARIANT, LogicalTypeRoot.ROW)
                    && !need.isWhole()) {
                PushdownOptions.putPaths(options, field.getName(), need.outermostPaths());
            }
        }
        if (filter != null) {
            PushdownOptions.putFilter(options, filter);
        }
        return options;
    }

    private FlinkStatistic statistic(double selectivity) {
        TableStats all = table.getStatistic().getTableStats();
        if (all.getRowCount() < 0) {
            return table.getStatistic();
        }
        TableStats left =
                new TableStats(
                        (long) Math.ceil(all.getRowCount() * selectivity), all.getColumnStats());
        return FlinkStatistic.builder().statistic(table.getStatistic()).tableStats(left).build();
    }

    /** Flink tells scans of one table apart by their hints, and merges those that look alike. */
    private RelNode scanOf(TableSourceTable created, Map<String, String> hint) {
        List<RelHint> hints = new ArrayList<>(scan.getHints());
        hints.add(RelHint.builder("OPTIONS").hintOptions(hint).build());
        return new FlinkLogicalTableSourceScan(
                scan.getCluster(),
                scan.getTraitSet(),
                hints,
                created,
                scan.eventTimeSnapshotRequired());
    }

    private TableSourceTable recreate(Map<String, String> added, ResolvedSchema schema) {
        Map<String, String> options = new HashMap<>(definition.getOptions());
        options.putAll(added);
        return SourceTables.withOptions(
                table, new ResolvedCatalogTable(definition.getOrigin(), schema), options);
    }
}
