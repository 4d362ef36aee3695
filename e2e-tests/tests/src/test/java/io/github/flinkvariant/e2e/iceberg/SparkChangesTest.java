package io.github.flinkvariant.e2e.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.e2e.harness.StreamingJobs;
import io.github.flinkvariant.testing.Manual;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deletes, updates and upserts, by us and by Spark, in tables that we wrote. */
class SparkChangesTest {
    private static final int ROWS = 600;
    private static final List<String> UPSERTED = List.of("db.products", "db.latest");

    @TempDir private static Path directory;
    private static SparkLake lake;

    @BeforeAll
    static void start() {
        lake = SparkLake.start(directory);
    }

    @AfterAll
    static void stop() {
        lake.close();
    }

    @ParameterizedTest(name = "version {0}")
    @ValueSource(ints = {2, 3})
    void eachEngineSeesTheOthersDeletesAndUpdates(int version) {
        String table = "lake.db.changed" + version;
        String n = "VARIANT_GET(%s, '$.n', 'INT')".formatted(version == 3 ? "v" : "PARSE_JSON(v)");
        String json = "JSON_OBJECT('n' VALUE n)";
        Peer flink = lake.flink();
        Peer spark = lake.spark();
        flink.sql(
                """
                CREATE TABLE %s (id INT, v %s, s STRING) WITH ('format-version' = '%d', 'partitioning' = 'bucket(2, id)',
                  'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')"""
                        .formatted(table, version == 3 ? "VARIANT" : "STRING", version));
        flink.sql(
                "CREATE TEMPORARY TABLE IF NOT EXISTS numbers (n INT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '0', 'fields.n.end' = '%d', 'number-of-rows' = '%d')"
                        .formatted(ROWS - 1, ROWS));
        flink.sql(
                "INSERT INTO %s SELECT n, %s, 'old' FROM numbers"
                        .formatted(table, version == 3 ? "PARSE_JSON(" + json + ")" : json));

        flink.sql("DELETE FROM %s WHERE MOD(%s, 7) = 0".formatted(table, n));
        spark.sql("DELETE FROM %s WHERE MOD(%s, 5) = 0".formatted(table, n));
        flink.sql("UPDATE %s SET s = 'ours' WHERE %s < 300".formatted(table, n));
        spark.sql("UPDATE %s SET s = 'theirs' WHERE id < 100".formatted(table));
        flink.sql("DELETE FROM %s WHERE MOD(id, 3) = 0".formatted(table));

        List<List<String>> expected =
                IntStream.range(0, ROWS)
                        .filter(id -> id % 7 != 0 && id % 5 != 0 && id % 3 != 0)
                        .mapToObj(
                                id ->
                                        List.of(
                                                "" + id,
                                                "" + id,
                                                id < 100 ? "theirs" : id < 300 ? "ours" : "old"))
                        .toList();
        String query = "SELECT id, %s, s FROM %s ORDER BY id".formatted(n, table);
        assertThat(spark.sql(query)).isEqualTo(expected);
        assertThat(flink.sql(query)).isEqualTo(expected);
        assertThat(spark.sql("SELECT DISTINCT file_format FROM " + table + ".delete_files"))
                .containsExactly(List.of(version == 3 ? "PUFFIN" : "PARQUET"));
        if (version == 3) {
            String ids = "SELECT id, _row_id FROM " + table;
            String first =
                    spark.sql(
                                    "SELECT snapshot_id FROM "
                                            + table
                                            + ".snapshots WHERE parent_id IS NULL")
                            .get(0)
                            .get(0);
            assertThat(spark.sql(ids))
                    .as("the rows' ids")
                    .isSubsetOf(spark.sql(ids + " VERSION AS OF " + first));
        }
    }

    @Test
    void changelogsFromKafkaGiveTheModelsTableBeforeAndAfterCompaction() throws Exception {
        Kafka kafka = Peer.shared(Kafka.PEER).service(Kafka.class);
        StreamingJobs jobs = lake.flink().service(StreamingJobs.class);
        ProductChanges changes = new ProductChanges();
        changes.send(kafka, 500);
        String job =
                jobs.submit(Map.of("execution.checkpointing.interval", "500ms"), upserts(kafka));
        awaitInSpark(changes, jobs, job);
        changes.send(kafka, 300);
        awaitInSpark(changes, jobs, job);
        UPSERTED.forEach(SparkChangesTest::compact);
        awaitInSpark(changes, jobs, job);
        changes.send(kafka, 300);
        awaitInSpark(changes, jobs, job);
        jobs.stopWithSavepoint(job, directory.resolve("savepoints").toUri().toString());

        for (String table : UPSERTED) {
            assertThat(byId(lake.flink().sql("SELECT id, VARIANT_TO_JSON(v) FROM lake." + table)))
                    .isEqualTo(changes.table());
            String deletes = "SELECT file_path FROM lake." + table + ".delete_files";
            assertThat(lake.spark().sql(deletes)).isNotEmpty();

            compact(table);

            assertThat(inSpark(table)).isEqualTo(changes.table());
            assertThat(lake.spark().sql(deletes)).isEmpty();
        }
    }

    /** The manual's statements for Debezium, and the like for upsert-kafka. */
    private static List<String> upserts(Kafka kafka) {
        String broker = Sql.literal(kafka.bootstrapServers());
        List<String> manual = Manual.read("docs/iceberg.md").section("Upserts").sqlStatements();
        return List.of(
                lake.createCatalog(),
                Manual.read("docs/other-formats.md")
                        .section("`debezium-variant-json`")
                        .sqlStatements()
                        .get(0)
                        .replace("'localhost:9092'", broker)
                        .replace("'products'", Sql.literal(ProductChanges.ENVELOPES)),
                """
                CREATE TABLE latest (id BIGINT PRIMARY KEY NOT ENFORCED, v VARIANT) WITH (
                  'connector' = 'upsert-kafka', 'topic' = '%s', 'properties.bootstrap.servers' = %s,
                  'key.format' = 'variant-json', 'value.format' = 'variant-json', 'value.fields-include' = 'EXCEPT_KEY')"""
                        .formatted(ProductChanges.VALUES, broker),
                manual.get(0),
                "CREATE TABLE lake.db.latest (id BIGINT PRIMARY KEY NOT ENFORCED, v VARIANT)",
                "EXECUTE STATEMENT SET BEGIN %s; INSERT INTO lake.db.latest SELECT * FROM latest; END"
                        .formatted(manual.get(1)));
    }

    private static void compact(String table) {
        lake.flink().sql("CALL lake.sys.compact('" + table + "')");
    }

    private static void awaitInSpark(ProductChanges changes, StreamingJobs jobs, String job) {
        for (String table : UPSERTED) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(
                            () -> {
                                jobs.checkNotFailed(job);
                                assertThat(inSpark(table)).as(table).isEqualTo(changes.table());
                            });
        }
    }

    private static Map<String, String> inSpark(String table) {
        return byId(lake.spark().sql("SELECT id, to_json(v) FROM lake." + table));
    }

    /** Throws if an id comes twice. */
    private static Map<String, String> byId(List<List<String>> rows) {
        return rows.stream()
                .collect(
                        Collectors.toMap(row -> row.get(0), row -> JsonText.normalize(row.get(1))));
    }
}
