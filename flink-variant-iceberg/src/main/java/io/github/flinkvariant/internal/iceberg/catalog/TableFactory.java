package io.github.flinkvariant.internal.iceberg.catalog;

import static org.apache.flink.table.api.config.OptimizerConfigOptions.TABLE_OPTIMIZER_REUSE_OPTIMIZE_BLOCK_WITH_DIGEST_ENABLED;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import io.github.flinkvariant.internal.iceberg.sink.IcebergDynamicSink;
import io.github.flinkvariant.internal.iceberg.source.IcebergDynamicSource;
import io.github.flinkvariant.internal.iceberg.source.TableScanSpec;
import io.github.flinkvariant.internal.table.PlannerExtension;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableFactory.Context;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.Table;

/** Creates the sources and sinks of one catalog's tables. */
record TableFactory(VariantIcebergCatalog catalog)
        implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        boolean hasSteps = PlannerExtension.installAll(context.getConfiguration());
        ObjectPath path = context.getObjectIdentifier().toObjectPath();
        ResolvedCatalogTable definition = context.getCatalogTable();
        if (definition.getSnapshot().isPresent()) {
            checkTimeTravel(definition.getSnapshot().get(), hasSteps, context.getConfiguration());
        }
        Table table = catalog.loadTable(path);

        return new IcebergDynamicSource(
                this,
                new TableScanSpec(
                        catalog.tableLoader(path),
                        table,
                        table.schema(),
                        definition.getOptions(),
                        context.getConfiguration()),
                // The planner step asks again for the scan of a DELETE, with its metadata columns.
                (RowType) definition.getResolvedSchema().toSourceRowDataType().getLogicalType());
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        PlannerExtension.installAll(context.getConfiguration());
        ObjectPath path = context.getObjectIdentifier().toObjectPath();
        return new IcebergDynamicSink(
                catalog.tableLoader(path),
                () -> catalog.loadTable(path),
                rowType(context),
                context.getCatalogTable().getOptions());
    }

    @Override
    public String factoryIdentifier() {
        return VariantIcebergOptions.IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(VariantIcebergOptions.PARTITIONING);
    }

    /** Our planner step keeps scans at different times apart, unless they are merged before it. */
    private static void checkTimeTravel(long time, boolean hasSteps, ReadableConfig settings) {
        if (!hasSteps || settings.get(TABLE_OPTIMIZER_REUSE_OPTIMIZE_BLOCK_WITH_DIGEST_ENABLED)) {
            throw new ValidationException(
                    "This planner could take scans at two times for one. In place of FOR SYSTEM_TIME AS OF, write /*+ OPTIONS('as-of-timestamp' = '%d') */"
                            .formatted(time));
        }
    }

    private static RowType rowType(Context context) {
        return (RowType) context.getPhysicalRowDataType().getLogicalType();
    }
}
