package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.VariantJson;
import io.github.flinkvariant.VariantParquet;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.table.json.EvenSplitEnumerator;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.io.IOException;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.PartFileInfo;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.CheckpointRollingPolicy;
import org.apache.flink.table.data.RowData;

/**
 * The Flink job behind {@code ingest}. Creating it checks all options, before any input is read.
 */
final class IngestJob {
    static final String JSON_FORMAT = "variant-json";
    static final String SKIPPED = "ingestSkipped";

    private static final long FILE_SIZE = 512 << 20;
    private static final long SIZE_CHECK_MILLIS = 1000;

    private final Configuration configuration;
    private final CountingFormat json;
    private final Partitioning partitioning;
    private final BulkWriter.Factory<RowData> parquet;

    IngestJob(Configuration configuration, Map<String, String> partitionBy) {
        this.configuration = configuration;
        this.partitioning = new Partitioning(partitionBy);
        this.json =
                new CountingFormat(
                        VariantJson.forVariant()
                                .options(options(JSON_FORMAT))
                                .onBadRecord(description -> JobCounts.add(SKIPPED, 1))
                                .bulkFormat());
        this.parquet =
                VariantParquet.forVariant()
                        .options(options(VariantParquetOptions.IDENTIFIER))
                        .writerFactory();
    }

    StreamExecutionEnvironment build(Input input, Staging staging) {
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
        DataStream<RowData> rows =
                environment.fromSource(
                        FileSource.forBulkFileFormat(json, input.files())
                                .setFileEnumerator(EvenSplitEnumerator::new)
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        "JSON");
        partitioning
                .addValues(rows)
                .sinkTo(
                        FileSink.forBulkFormat(staging.directory(), parquet)
                                .withBucketAssigner(partitioning)
                                .withRollingPolicy(new RollBySize())
                                .withBucketCheckInterval(SIZE_CHECK_MILLIS)
                                .withOutputFileConfig(
                                        OutputFileConfig.builder()
                                                .withPartPrefix(Staging.HIDDEN + "part")
                                                .build())
                                .build());
        return environment;
    }

    private Map<String, String> options(String format) {
        return ConfigurationUtils.getPrefixedKeyValuePairs(format + ".", configuration);
    }

    /** Looks at the size on a timer, as asking for it after each row is a system call. */
    private static final class RollBySize extends CheckpointRollingPolicy<RowData, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean shouldRollOnEvent(PartFileInfo<String> file, RowData row) {
            return false;
        }

        @Override
        public boolean shouldRollOnProcessingTime(PartFileInfo<String> file, long now)
                throws IOException {
            return file.getSize() >= FILE_SIZE;
        }
    }
}
