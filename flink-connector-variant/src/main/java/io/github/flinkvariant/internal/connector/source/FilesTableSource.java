package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.table.parquet.ParquetBulkFormat;
import io.github.flinkvariant.internal.table.parquet.read.ExpressionCode;
import io.github.flinkvariant.table.files.VariantFilesOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.FileBasedStatisticsReportableInputFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The table source of {@code variant-files}. It takes from a plan what Flink's {@code filesystem}
 * source takes and no more, so a job has the same operators with either, and its savepoints fit.
 */
@Internal
public final class FilesTableSource
        implements ScanTableSource,
                SupportsProjectionPushDown,
                SupportsFilterPushDown,
                SupportsLimitPushDown,
                SupportsReadingMetadata,
                SupportsStatisticReport {
    private static final Logger LOG = LoggerFactory.getLogger(FilesTableSource.class);

    private final DynamicTableFactory.Context table;
    private final ReadableConfig options;
    private final SourceSettings settings;
    private final DecodingFormat<BulkFormat<RowData, FileSourceSplit>> format;

    /** The physical columns that the query reads. */
    private List<String> columns;

    private List<FileMetadata> metadata = List.of();
    private DataType producedType;
    private @Nullable Long limit;
    private ExpressionCode expressions = ExpressionCode.NONE;

    /** Null until the planner has said which partitions the query reads. */
    private @Nullable PartitionFilter partitionFilter;

    public FilesTableSource(
            DynamicTableFactory.Context table,
            ReadableConfig options,
            DecodingFormat<BulkFormat<RowData, FileSourceSplit>> format) {
        this.table = table;
        this.options = options;
        this.settings = SourceSettings.of(table, options);
        this.format = format;
        this.producedType = table.getPhysicalRowDataType();
        this.columns = DataType.getFieldNames(producedType);
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        BulkFormat<RowData, FileSourceSplit> rows = rowFormat(context);
        // Changes must stay in their order, so only one reader may have a file of them.
        TableFiles files =
                files(rows.isSplittable() && getChangelogMode().containsOnly(RowKind.INSERT));
        return SourceProvider.of(
                new TableFileSource(files, rows, settings.monitorInterval(), limit),
                settings.parallelism());
    }

    /**
     * Makes the source give only the rows of some partitions. Flink's own way to do so fixes the
     * partitions when the query is planned.
     *
     * @param tests see {@link PartitionFilter}
     */
    public void applyPartitionFilter(List<GeneratedFunction<MapFunction<RowData, Boolean>>> tests) {
        partitionFilter = new PartitionFilter(List.copyOf(tests));
    }

    /** Takes the planner's {@link ExpressionCode}, which cannot travel as an option. */
    public void applyExpressions(
            Map<String, GeneratedFunction<MapFunction<RowData, @Nullable Object>>> code) {
        expressions = new ExpressionCode(code);
    }

    /** Accepted filters tell scans apart in a plan. A format gets its filter as an option. */
    @Override
    public Result applyFilters(List<ResolvedExpression> filters) {
        return Result.of(filters, filters);
    }

    /** The fields of a ROW are pruned as paths, which leaves the plan's operators as they are. */
    @Override
    public boolean supportsNestedProjection() {
        return false;
    }

    @Override
    public void applyProjection(int[][] fields, DataType producedType) {
        List<String> names = DataType.getFieldNames(table.getPhysicalRowDataType());
        this.columns = Stream.of(fields).map(field -> names.get(field[0])).toList();
        this.producedType = producedType;
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return FileMetadata.types();
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType producedType) {
        this.metadata = keys.stream().map(FileMetadata::of).toList();
        this.producedType = producedType;
    }

    @Override
    public void applyLimit(long limit) {
        this.limit = limit;
    }

    /** Flink first asks before the partition filter is known, when all would have to be listed. */
    @Override
    public TableStats reportStatistics() {
        if (!settings.reportsStatistics()
                || (partitionFilter == null && settings.partitions().size() > 0)
                || !(format instanceof FileBasedStatisticsReportableInputFormat statistics)) {
            return TableStats.UNKNOWN;
        }
        try {
            TableFiles.Found found = files(false).list(table.getClassLoader());
            return statistics.reportStatistics(
                    found.wanted().stream().map(file -> file.in(found.root())).toList(),
                    producedType);
        } catch (IOException | RuntimeException e) {
            // The job reports it, if it meets the same.
            LOG.warn("Planning without statistics of {}", settings.path(), e);
            return TableStats.UNKNOWN;
        }
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return format.getChangelogMode();
    }

    @Override
    public FilesTableSource copy() {
        FilesTableSource copy = new FilesTableSource(table, options, format);
        copy.columns = columns;
        copy.metadata = metadata;
        copy.producedType = producedType;
        copy.limit = limit;
        copy.expressions = expressions;
        copy.partitionFilter = partitionFilter;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return VariantFilesOptions.IDENTIFIER;
    }

    private TableFiles files(boolean splittable) {
        return settings.files(
                Objects.requireNonNullElse(partitionFilter, PartitionFilter.ALL), splittable);
    }

    private BulkFormat<RowData, FileSourceSplit> rowFormat(ScanContext context) {
        List<String> keys = settings.partitions().names();
        DataType physical = table.getPhysicalRowDataType();
        DataType stored =
                Projection.fromFieldNames(physical, keys).complement(physical).project(physical);
        List<String> decoded = DataType.getFieldNames(stored);
        BulkFormat<RowData, FileSourceSplit> decoder;
        if (format
                instanceof
                ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>> projectable) {
            decoded = columns.stream().filter(column -> !keys.contains(column)).toList();
            decoder =
                    projectable.createRuntimeDecoder(
                            context,
                            stored,
                            Projection.fromFieldNames(stored, decoded).toNestedIndexes());
        } else {
            decoder = format.createRuntimeDecoder(context, stored);
        }
        if (decoder instanceof ParquetBulkFormat parquet) {
            decoder = parquet.with(expressions);
        }
        if (decoded.equals(columns) && metadata.isEmpty()) {
            return decoder;
        }
        return new TableRowFormat(
                decoder,
                decoded,
                settings.partitions(),
                columns,
                metadata,
                context.createTypeInformation(producedType));
    }
}
