package example;

import io.github.flinkvariant.VariantJson;
import io.github.flinkvariant.VariantParquet;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.sink.compactor.FileCompactStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.table.data.RowData;

/** Stores a topic of JSON as shredded Parquet. Arguments: the brokers, the topic, a directory. */
public final class KafkaToLake {
    private KafkaToLake() {}

    public static void main(String[] arguments) throws Exception {
        String brokers = arguments[0];
        String topic = arguments[1];
        Path lake = new Path(arguments[2]);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();

        KafkaSource<RowData> source =
                KafkaSource.<RowData>builder()
                        .setBootstrapServers(brokers)
                        .setTopics(topic)
                        .setValueOnlyDeserializer(
                                VariantJson.forVariant()
                                        .option(VariantJsonOptions.IGNORE_PARSE_ERRORS, true)
                                        .deserializationSchema())
                        .build();

        VariantParquet parquet =
                VariantParquet.forVariant().option("fields.v.bloom-filter-paths", "$.id");
        FileSink<RowData> sink =
                FileSink.forBulkFormat(lake, parquet.writerFactory())
                        .withOutputFileConfig(
                                OutputFileConfig.builder().withPartSuffix(".parquet").build())
                        .enableCompact(
                                FileCompactStrategy.Builder.newBuilder()
                                        .enableCompactionOnCheckpoint(5)
                                        .build(),
                                parquet.compactor())
                        .build();

        env.fromSource(source, WatermarkStrategy.noWatermarks(), "events")
                .uid("events")
                .sinkTo(sink)
                .uid("lake");
        env.execute("Kafka to lake");
    }
}
