package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.internal.connector.publish.Publication;
import io.github.flinkvariant.internal.connector.sink.StagingSink;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * The Flink job behind {@code ingest}. Creating it checks all options, before any input is read.
 */
final class IngestJob {
    static final String BAD_RECORDS = "ingestBadRecords";

    private final Configuration configuration;
    private final RowSource source;
    private final PartitionExpressions partitions;
    private final StagingSink sink;

    IngestJob(Configuration configuration, RowSource source, Map<String, String> partitionBy) {
        this.configuration = configuration;
        this.source = source;
        this.partitions = new PartitionExpressions(source.rowType(), partitionBy);
        this.sink =
                new StagingSink(
                        partitions.rowType(),
                        partitionKeys(),
                        FileFormat.PARQUET.optionsIn(configuration));
    }

    /** Those of the input, and then those that are computed. */
    List<String> partitionKeys() {
        return Stream.concat(source.partitionKeys().stream(), partitions.names().stream()).toList();
    }

    StreamExecutionEnvironment build(Input input, Publication publication) throws IOException {
        DataStream<RowData> rows = rows(input, publication.scratchDirectory(BadRecordFile.PARTS));
        sink.write(rows, publication);
        return rows.getExecutionEnvironment();
    }

    /** The columns of the {@link #rows}. */
    RowType rowType() {
        return partitions.rowType();
    }

    /**
     * The input's good records, with their partitions. The bad ones that are kept wait in {@code
     * scratch}.
     */
    DataStream<RowData> rows(Input input, Path scratch) throws IOException {
        return partitions.addValues(
                source.read(new StreamExecutionEnvironment(configuration), input, scratch));
    }

    /** Equal for two runs that would add the same rows. */
    String fingerprint(Input input) throws IOException {
        return input.fingerprint() + " " + source.fingerprint();
    }
}
