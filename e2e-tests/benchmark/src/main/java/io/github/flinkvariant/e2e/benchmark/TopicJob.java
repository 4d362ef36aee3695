package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.e2e.harness.StreamingJobs;
import io.github.flinkvariant.e2e.harness.TopicIngest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The streaming jobs that store a topic's JSON as shredded Parquet, each with one worker. */
enum TopicJob {
    OURS(Flink.BATCH.name(), Kafka.PEER),
    SPARK("Spark", Peer.SPARK),
    ICEBERG("Iceberg", Session.FLINK_ICEBERG);

    static final String TOPIC = "records";
    static final int INTERVAL_SECONDS = 10;

    /** Spark fetches an interval's messages at once, and Flink gets large fetches too. */
    private static final String SOURCE =
            """
            CREATE TABLE records (v %s) WITH ('connector' = 'kafka', 'topic' = '%s',
              'properties.bootstrap.servers' = '%s', 'scan.startup.mode' = 'earliest-offset',
              'properties.fetch.min.bytes' = '1048576', 'format' = '%s')""";

    private static final String ICEBERG_TABLE =
            """
            CREATE TABLE iceberg.db.lake (v VARIANT) WITH ('format-version' = '3',
              'write.parquet.shred-variants' = 'true', 'write.parquet.compression-codec' = 'zstd',
              'write.parquet.compression-level' = '3')""";

    final String engine;
    final String peer;

    TopicJob(String engine, String peer) {
        this.engine = engine;
        this.peer = peer;
    }

    void start(Peer process, String servers, Path directory) throws Exception {
        switch (this) {
            case OURS ->
                    submit(
                            process,
                            SOURCE.formatted("VARIANT", TOPIC, servers, "variant-json"),
                            "CREATE TABLE lake (v VARIANT) WITH ('connector' = 'variant-files', 'path' = %s)"
                                    .formatted(Sql.literal(directory)),
                            "INSERT INTO lake SELECT v FROM records");
            case SPARK ->
                    process.service(TopicIngest.class)
                            .start(servers, TOPIC, directory.toString(), INTERVAL_SECONDS);
            case ICEBERG ->
                    submit(
                            process,
                            SOURCE.formatted("STRING", TOPIC, servers, "raw"),
                            "CREATE CATALOG iceberg WITH ('type' = 'iceberg', 'catalog-type' = 'hadoop', 'warehouse' = %s)"
                                    .formatted(Sql.literal("file://" + directory)),
                            "CREATE DATABASE iceberg.db",
                            ICEBERG_TABLE,
                            "INSERT INTO iceberg.db.lake SELECT PARSE_JSON(v) FROM records");
        }
    }

    private static void submit(Peer process, String... statements) {
        process.service(StreamingJobs.class)
                .submit(
                        Map.of("execution.checkpointing.interval", INTERVAL_SECONDS + "s"),
                        List.of(statements));
    }
}
