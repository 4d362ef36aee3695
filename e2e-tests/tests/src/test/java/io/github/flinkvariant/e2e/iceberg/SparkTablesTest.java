package io.github.flinkvariant.e2e.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.shapes.Shape;
import io.github.flinkvariant.testing.SharedFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of the embedded catalog, shared with Spark through Iceberg's own reader and writer. */
class SparkTablesTest {
    private static final int GENERATED_BYTES = 300_000;
    private static final int SAMPLE_RECORDS = 300;

    @TempDir private static Path directory;
    private static SparkLake lake;
    private static Peer flink;
    private static Peer spark;

    @BeforeAll
    static void start() {
        lake = SparkLake.start(directory);
        flink = lake.flink();
        spark = lake.spark();
    }

    @AfterAll
    static void stop() {
        lake.close();
    }

    @Test
    void sparkFindsEveryGeneratedRecordEqual() throws IOException {
        Map<String, List<String>> datasets = new TreeMap<>();
        for (Shape shape : Shape.values()) {
            Path file = directory.resolve(shape + ".jsonl");
            shape.write(file, GENERATED_BYTES, 1);
            datasets.put(shape.toString(), Files.readAllLines(file));
        }
        assertSparkReads("shapes", datasets);
    }

    @Test
    void sparkFindsEverySampleRecordEqual() throws IOException {
        Map<String, List<String>> datasets = new TreeMap<>();
        for (String name : List.of("usgs_earthquakes", "k8s_audit", "debezium_cdc")) {
            datasets.put(name, Files.readAllLines(SharedFiles.get("samples/" + name + ".jsonl")));
        }
        try (InputStream in =
                new GZIPInputStream(
                        Files.newInputStream(SharedFiles.get("samples/forge_events.jsonl.gz")))) {
            datasets.put(
                    "forge_events",
                    new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))
                            .lines()
                            .limit(SAMPLE_RECORDS)
                            .toList());
        }
        assertSparkReads("samples", datasets);
    }

    @Test
    void sparkReadsOurOrdinaryColumnsAndPrunesByTheirBounds() {
        flink.sql(
                """
                CREATE TABLE lake.db.types (d DECIMAL(20, 2), f FLOAT, b BINARY(2), ts TIMESTAMP_LTZ(3), s STRING,
                  a ARRAY<ROW<x INT>>, m MAP<STRING, DATE>) WITH ('partitioning' = 'hour(ts), bucket(4, d)')""");
        flink.sql(
                """
                INSERT INTO lake.db.types SELECT -1.25, CAST(0.5 AS FLOAT), x'0102', TO_TIMESTAMP_LTZ(-1, 3), REPEAT('é', 40),
                  ARRAY[ROW(1)], MAP['k', DATE '2024-03-01']""");

        assertThat(
                        spark.sql(
                                """
                                SELECT hex(b), a[0].x, CAST(m['k'] AS STRING) FROM lake.db.types WHERE d = -1.25 AND f = 0.5
                                  AND ts = TIMESTAMP '1969-12-31 23:59:59.999' AND s = repeat('é', 40)"""))
                .containsExactly(List.of("0102", "1", "2024-03-01"));
    }

    @ParameterizedTest(name = "version {0}")
    @ValueSource(ints = {2, 3})
    void weReadWhatSparkWroteDeletedFromAndAltered(int version) {
        String table = "lake.db.theirs" + version;
        String json =
                "to_json(named_struct('n', id, 'user', named_struct('name', 'user' || id % 7)))";
        String v = version == 3 ? "parse_json(" + json + ")" : json;
        Stream.of(
                        """
                        CREATE TABLE $t (id INT, gone STRING, r STRUCT<x: FLOAT>, v %s) USING iceberg TBLPROPERTIES (
                          'format-version' = '%d', 'write.delete.mode' = 'merge-on-read', 'write.parquet.shred-variants' = 'true',
                          'read.parquet.vectorization.enabled' = 'false')"""
                                .formatted(version == 3 ? "VARIANT" : "STRING", version),
                        "INSERT INTO $t SELECT id, 'old', named_struct('x', id), "
                                + v
                                + " FROM range(0, 500)",
                        "ALTER TABLE $t ADD PARTITION FIELD bucket(2, id)",
                        "ALTER TABLE $t DROP COLUMN gone",
                        "ALTER TABLE $t ADD COLUMN gone STRING",
                        "INSERT INTO $t SELECT id, named_struct('x', id), "
                                + v
                                + ", 'new' FROM range(500, 1000)",
                        "DELETE FROM $t WHERE id % 3 = 0",
                        "ALTER TABLE $t ALTER COLUMN id TYPE BIGINT",
                        "ALTER TABLE $t ALTER COLUMN r.x TYPE DOUBLE",
                        "ALTER TABLE $t RENAME COLUMN r.x TO y",
                        "ALTER TABLE $t RENAME COLUMN v TO doc")
                .forEach(statement -> spark.sql(statement.replace("$t", table)));
        flink.sql(
                "INSERT INTO %s SELECT id + 1000, r, doc, gone FROM %s WHERE id < 10"
                        .formatted(table, table));
        assertThat(spark.sql("SELECT DISTINCT file_format FROM " + table + ".delete_files"))
                .containsExactly(List.of(version == 3 ? "PUFFIN" : "PARQUET"));

        String doc = version == 3 ? "doc" : "PARSE_JSON(doc)";
        String query =
                """
                SELECT gone, COUNT(*), SUM(id), MAX(t.r.y) FROM %s t WHERE id > 3 AND VARIANT_GET(%s, '$.n', 'BIGINT') < 700
                  AND VARIANT_GET(%s, '$.user.name', 'STRING') = 'user1' GROUP BY gone""";
        List<List<String>> expected = spark.sql(query.formatted(table, doc, doc));
        assertThat(expected).hasSize(2);
        for (boolean pushdown : List.of(true, false)) {
            String hinted =
                    table + " /*+ OPTIONS('variant-parquet.pushdown' = '" + pushdown + "') */";
            assertThat(flink.sql(query.formatted(hinted, doc, doc)))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aCatalogThatNeedsHadoopWorksThroughItsUsualOptions() {
        flink.sql(
                "CREATE CATALOG h WITH ('type' = 'variant-iceberg', 'catalog-type' = 'hadoop', 'warehouse' = 'file://"
                        + directory
                        + "/hadoop')");
        flink.sql("CREATE DATABASE h.db");
        flink.sql("CREATE TABLE h.db.t (v VARIANT)");
        flink.sql("INSERT INTO h.db.t SELECT PARSE_JSON('{\"a\": 1}')");

        assertThat(flink.sql("SELECT VARIANT_TO_JSON(v) FROM h.db.t"))
                .containsExactly(List.of("{\"a\":1}"));
    }

    /** Each data set is a partition, and so is shredded by a schema of its own. */
    private static void assertSparkReads(String name, Map<String, List<String>> datasets)
            throws IOException {
        Path json = directory.resolve(name + "-json");
        for (Map.Entry<String, List<String>> dataset : datasets.entrySet()) {
            Files.write(
                    Files.createDirectories(json.resolve("p=" + dataset.getKey()))
                            .resolve("a.jsonl"),
                    dataset.getValue());
        }
        String ours = "lake.db." + name;
        flink.sql(
                "CREATE TABLE %s (v VARIANT, p STRING) PARTITIONED BY (p) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'variant-json')"
                        .formatted(name, json));
        flink.sql("CREATE TABLE " + ours + " (v VARIANT, p STRING) PARTITIONED BY (p)");
        flink.sql("INSERT INTO " + ours + " SELECT * FROM " + name);

        assertEqualRecords(spark.sql("SELECT p, to_json(v) FROM " + ours), datasets);
    }

    private static void assertEqualRecords(
            List<List<String>> rows, Map<String, List<String>> datasets) {
        datasets.forEach(
                (name, records) -> {
                    List<String> expected =
                            records.stream().map(JsonText::normalize).sorted().toList();
                    List<String> actual =
                            rows.stream()
                                    .filter(row -> row.get(0).equals(name))
                                    .map(row -> JsonText.normalize(row.get(1)))
                                    .sorted()
                                    .toList();
                    assertThat(actual.size()).as(name).isEqualTo(expected.size());
                    // One by one, so that a failure shows one record.
                    for (int i = 0; i < actual.size(); i++) {
                        assertThat(actual.get(i)).as(name).isEqualTo(expected.get(i));
                    }
                });
    }
}
