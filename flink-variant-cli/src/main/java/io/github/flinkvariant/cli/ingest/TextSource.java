package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.internal.connector.listing.ListedFileEnumerator;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.table.json.EvenSplitEnumerator;
import io.github.flinkvariant.internal.table.records.RecordBulkFormat;
import io.github.flinkvariant.internal.table.records.RecordOptions;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;
import org.jspecify.annotations.Nullable;

/** The records of JSON, CSV or XML files. */
final class TextSource implements RowSource {
    private static final RowType COLUMNS =
            new RowType(false, List.of(new RowType.RowField("v", new VariantType())));

    private final FileFormat format;
    private final Configuration options;
    private final @Nullable BadRecordFile badRecords;
    private final CountingFormat files;

    TextSource(FileFormat format, Configuration configuration, @Nullable BadRecordFile badRecords) {
        this.format = format;
        this.options = format.optionsIn(configuration);
        this.badRecords = badRecords;
        this.files = new CountingFormat(bulkFormat());
    }

    @Override
    public RowType rowType() {
        return COLUMNS;
    }

    @Override
    public List<String> partitionKeys() {
        return List.of();
    }

    @Override
    public String fingerprint() {
        if (format == FileFormat.JSON) {
            return options.get(VariantJsonOptions.RECORDS_PATH, "$");
        }
        Map<String, String> decisive = new TreeMap<>(options.toMap());
        decisive.remove(RecordOptions.IGNORE_PARSE_ERRORS.key());
        return format + " " + decisive;
    }

    @Override
    public DataStream<RowData> read(
            StreamExecutionEnvironment environment, Input input, Path scratch) throws IOException {
        ListedFileEnumerator whole = input.files();
        boolean canBeCut = format == FileFormat.JSON;
        DataStream<RowData> rows =
                environment.fromSource(
                        FileSource.forBulkFileFormat(files, whole.root())
                                .setFileEnumerator(
                                        () -> canBeCut ? new EvenSplitEnumerator(whole) : whole)
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        format.name());
        return badRecords == null ? rows : badRecords.divert(rows, scratch);
    }

    private RecordBulkFormat bulkFormat() {
        if (options.contains(RecordOptions.ERROR_COLUMN)) {
            throw new CommandException(
                    "The output has no error column. To keep bad records, use --bad-records FILE.");
        }
        Configuration all = new Configuration(options);
        if (badRecords != null) {
            if (options.get(RecordOptions.IGNORE_PARSE_ERRORS)) {
                throw new CommandException(
                        "--bad-records keeps bad records and ignore-parse-errors skips them. Use only one of the two.");
            }
            all.set(RecordOptions.ERROR_COLUMN, BadRecordFile.ERROR_COLUMN);
        }
        RowType columns = badRecords == null ? COLUMNS : BadRecordFile.COLUMNS;
        return format.textReader(
                columns, all, description -> JobCounts.add(IngestJob.BAD_RECORDS, 1));
    }
}
