package io.github.flinkvariant.internal.table.parquet;

import io.github.flinkvariant.internal.cast.SessionZone;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.FileSplitting;
import io.github.flinkvariant.internal.table.PlannerExtension;
import io.github.flinkvariant.internal.table.Requests;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.format.BulkDecodingFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.FileBasedStatisticsReportableInputFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/**
 * The reading half of the table format. It has no state, because copies of a table source share it:
 * paths and filters come as options, from the {@link PlannerExtension}.
 */
final class ParquetDecodingFormat
        implements BulkDecodingFormat<RowData>,
                ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>>,
                FileBasedStatisticsReportableInputFormat {
    /** Keeps planning quick however many files a table has. */
    private static final int MAX_SAMPLED_FILES = 32;

    private final ReadableConfig options;
    private final ZoneId zone;
    private final boolean splittable;

    ParquetDecodingFormat(DynamicTableFactory.Context context, ReadableConfig options) {
        this.options = options;
        this.zone = SessionZone.of(context.getConfiguration());
        this.splittable = FileSplitting.isSafeFor(context);
        PlannerExtension.installAll(context.getConfiguration());
    }

    @Override
    public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
            DynamicTableSource.Context context, DataType physicalDataType, int[][] projections) {
        DataType produced = Projection.of(projections).project(physicalDataType);
        return new ParquetBulkFormat(
                PushdownOptions.readPlan((RowType) produced.getLogicalType(), options, zone),
                context.createTypeInformation(produced),
                splittable);
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    @Override
    public TableStats reportStatistics(List<Path> files, DataType producedDataType) {
        int sampled = Math.min(files.size(), MAX_SAMPLED_FILES);
        if (sampled == 0) {
            return TableStats.UNKNOWN;
        }
        List<Path> sample =
                LongStream.range(0, sampled)
                        .mapToObj(i -> files.get((int) (i * files.size() / sampled)))
                        .toList();
        try {
            long rows =
                    Requests.forEach(
                                    sample,
                                    file -> ParquetFile.claimedRows(FlinkInputFile.of(file)))
                            .stream()
                            .mapToLong(Long::longValue)
                            .sum();
            return new TableStats(rows * files.size() / sampled);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
