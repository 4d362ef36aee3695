package io.github.flinkvariant.internal.iceberg.source;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import io.github.flinkvariant.internal.cast.SessionZone;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.iceberg.io.AdaptedLoader;
import io.github.flinkvariant.internal.iceberg.prune.ColumnPredicates;
import io.github.flinkvariant.internal.iceberg.prune.VariantBoundsFilter;
import io.github.flinkvariant.internal.iceberg.schema.RowAddress;
import io.github.flinkvariant.internal.table.parquet.PushdownOptions;
import io.github.flinkvariant.internal.table.parquet.read.ExpressionCode;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.flink.FlinkReadConf;
import org.apache.iceberg.flink.FlinkReadOptions;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.flink.source.IcebergSource;
import org.apache.iceberg.flink.source.StreamingStartingStrategy;
import org.apache.iceberg.util.PropertyUtil;

/**
 * One scan of a table, before the planner has narrowed its columns.
 *
 * @param schema the table's columns as the query sees them
 * @param options the table's properties, with the query's hints and what the planner pushed down
 */
public record TableScanSpec(
        TableLoader loader,
        Table table,
        Schema schema,
        Map<String, String> options,
        ReadableConfig configuration) {
    FlinkReadConf readConf() {
        return new FlinkReadConf(table, options, configuration);
    }

    /** Files that were added from a Hive layout need one, and lack their partition columns. */
    boolean hasNameMapping() {
        return table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING);
    }

    /** Whether the scan reads just what the table's main branch holds. */
    boolean readsCurrentSnapshot() {
        FlinkReadConf conf = readConf();
        return !conf.streaming()
                && Stream.of(
                                conf.snapshotId(),
                                conf.asOfTimestamp(),
                                conf.tag(),
                                conf.branch(),
                                conf.startSnapshotId(),
                                conf.endSnapshotId(),
                                conf.startTag(),
                                conf.endTag())
                        .allMatch(Objects::isNull);
    }

    /** {@code limit} is the most rows that the query takes. */
    @SuppressWarnings("deprecation") // Iceberg has no other way to take a reader.
    IcebergSource<RowData> source(RowType columns, ExpressionCode expressions, long limit) {
        FlinkReadConf conf = readConf();
        if (conf.watermarkColumn() != null) {
            throw new ValidationException(
                    "The option '" + FlinkReadOptions.WATERMARK_COLUMN + "' is not supported");
        }
        boolean addressed = RowAddress.isIn(columns, schema);
        // Flink gives a statement's hints only to its scan, so the sink would change other rows.
        if (addressed && !readsCurrentSnapshot()) {
            throw new ValidationException(
                    "DELETE and UPDATE work only on the latest snapshot of the main branch");
        }
        IcebergSource.Builder<RowData> source =
                IcebergSource.forRowData()
                        .tableLoader(
                                conf.streaming() && table instanceof BaseTable
                                        ? guardedLoader()
                                        : loader)
                        .table(table)
                        .flinkConfig(configuration)
                        .setAll(options)
                        .streamingStartingStrategy(startingStrategy(conf))
                        .exposeLocality(false);
        if (table instanceof BaseMetadataTable) {
            return source.project(
                            new Schema(
                                    columns.getFieldNames().stream()
                                            .map(schema.asStruct()::field)
                                            .toList()))
                    .build();
        }
        Configuration format =
                Configuration.fromMap(
                        PropertyUtil.propertiesWithPrefix(
                                options, VariantParquetOptions.IDENTIFIER + "."));
        ZoneId zone = SessionZone.of(configuration);
        RowFilter filter = PushdownOptions.filter(format).orElse(new RowFilter.And(List.of()));
        VariantBoundsFilter bounds = new VariantBoundsFilter(schema, filter, zone);
        Collection<Schema> others = readsCurrentSnapshot() ? List.of() : table.schemas().values();
        return source.filters(List.of(new ColumnPredicates(schema, others).of(filter)))
                .includeColumnStats(bounds.needsBounds())
                .assignerFactory(
                        new SplitPruner(
                                bounds,
                                conf.splitSize(),
                                conf.splitLookback(),
                                conf.splitFileOpenCost(),
                                hasNameMapping()))
                .readerFunction(
                        new SplitReading(
                                table,
                                addressed ? RowAddress.addTo(schema) : schema,
                                PushdownOptions.readPlan(columns, format, zone).with(expressions),
                                limit))
                .build();
    }

    private TableLoader guardedLoader() {
        boolean skipsOverwrites =
                Configuration.fromMap(options).get(VariantIcebergOptions.SKIP_OVERWRITE_SNAPSHOTS);
        return new AdaptedLoader(loader, loaded -> new AppendsGuard(loaded, skipsOverwrites));
    }

    /** Iceberg's default would skip all but the latest snapshot, and ignore a given start. */
    private StreamingStartingStrategy startingStrategy(FlinkReadConf conf) {
        StreamingStartingStrategy strategy;
        if (options.containsKey(FlinkReadOptions.STARTING_STRATEGY)
                || configuration
                        .getOptional(FlinkReadOptions.STARTING_STRATEGY_OPTION)
                        .isPresent()) {
            strategy = conf.startingStrategy();
        } else if (conf.startSnapshotId() != null) {
            strategy = StreamingStartingStrategy.INCREMENTAL_FROM_SNAPSHOT_ID;
        } else if (conf.startSnapshotTimestamp() != null) {
            strategy = StreamingStartingStrategy.INCREMENTAL_FROM_SNAPSHOT_TIMESTAMP;
        } else {
            strategy = StreamingStartingStrategy.TABLE_SCAN_THEN_INCREMENTAL;
        }
        // Iceberg looks for every other start on the main branch.
        boolean onBranch = conf.branch() != null && !conf.branch().equals(SnapshotRef.MAIN_BRANCH);
        if (conf.streaming()
                && (onBranch || conf.startTag() != null)
                && strategy != StreamingStartingStrategy.INCREMENTAL_FROM_SNAPSHOT_ID) {
            throw new ValidationException(
                    "A streaming read of a branch, or from a tag, needs the option 'start-snapshot-id'");
        }
        return strategy;
    }
}
