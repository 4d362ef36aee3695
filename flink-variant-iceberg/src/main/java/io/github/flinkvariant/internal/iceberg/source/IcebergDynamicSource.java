package io.github.flinkvariant.internal.iceberg.source;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import io.github.flinkvariant.internal.iceberg.schema.RowAddress;
import io.github.flinkvariant.internal.table.parquet.PushdownSource;
import io.github.flinkvariant.internal.table.parquet.read.ExpressionCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.flink.FlinkReadOptions;
import org.apache.iceberg.flink.source.ScanContext;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** A scan of a table of the catalog. Paths and filters come as options, from the planner step. */
public final class IcebergDynamicSource
        implements ScanTableSource,
                PushdownSource,
                SupportsProjectionPushDown,
                SupportsReadingMetadata,
                SupportsLimitPushDown,
                SupportsStatisticReport {
    private final DynamicTableSourceFactory factory;
    private final TableScanSpec scan;
    private RowType columns;
    private long limit = Long.MAX_VALUE;
    private ExpressionCode expressions = ExpressionCode.NONE;

    public IcebergDynamicSource(
            DynamicTableSourceFactory factory, TableScanSpec scan, RowType columns) {
        this.factory = factory;
        this.scan = scan;
        this.columns = columns;
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return SourceProvider.of(
                scan.source(columns, expressions, limit),
                Configuration.fromMap(scan.options()).get(FactoryUtil.SOURCE_PARALLELISM));
    }

    @Override
    public DynamicTableSourceFactory factory() {
        return factory;
    }

    @Override
    public boolean readsDataFiles() {
        return !(scan.table() instanceof BaseMetadataTable);
    }

    @Override
    public boolean isStored(String column) {
        Types.NestedField field = scan.schema().asStruct().field(column);
        return field != null && !hasDefault(field) && !mayBeOnlyInPartition(field);
    }

    @Override
    public Map<String, String> optionsAt(long epochMillis) {
        return Map.of(FlinkReadOptions.AS_OF_TIMESTAMP.key(), Long.toString(epochMillis));
    }

    @Override
    public boolean supportsNestedProjection() {
        return false;
    }

    @Override
    public void applyProjection(int[][] fields, DataType produced) {
        columns = (RowType) produced.getLogicalType();
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        Map<String, DataType> types = new LinkedHashMap<>();
        RowAddress.columns().forEach(column -> types.put(column.getName(), column.getDataType()));
        return types;
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType produced) {
        columns = (RowType) produced.getLogicalType();
    }

    /** Takes the planner's {@link ExpressionCode}, which cannot travel as an option. */
    public void applyExpressions(
            Map<String, GeneratedFunction<MapFunction<RowData, @Nullable Object>>> code) {
        expressions = new ExpressionCode(code);
    }

    @Override
    public void applyLimit(long rows) {
        limit = rows;
    }

    @Override
    public TableStats reportStatistics() {
        Snapshot snapshot = scan.table().currentSnapshot();
        if (snapshot == null
                || snapshot.summary() == null
                || scan.table() instanceof BaseMetadataTable
                || !scan.readsCurrentSnapshot()) {
            return TableStats.UNKNOWN;
        }
        return new TableStats(
                PropertyUtil.propertyAsLong(
                        snapshot.summary(),
                        SnapshotSummary.TOTAL_RECORDS_PROP,
                        TableStats.UNKNOWN.getRowCount()));
    }

    @Override
    public DynamicTableSource copy() {
        IcebergDynamicSource copy = new IcebergDynamicSource(factory, scan, columns);
        copy.limit = limit;
        copy.expressions = expressions;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return VariantIcebergOptions.IDENTIFIER;
    }

    private static boolean hasDefault(Types.NestedField field) {
        return field.initialDefault() != null
                || (field.type().isNestedType()
                        && field.type().asNestedType().fields().stream()
                                .anyMatch(IcebergDynamicSource::hasDefault));
    }

    private boolean mayBeOnlyInPartition(Types.NestedField field) {
        return scan.hasNameMapping()
                && scan.table().specs().values().stream()
                        .anyMatch(spec -> spec.identitySourceIds().contains(field.fieldId()));
    }
}
