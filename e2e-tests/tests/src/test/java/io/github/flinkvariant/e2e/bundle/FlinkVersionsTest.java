package io.github.flinkvariant.e2e.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.testing.Lakes;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The one bundle, in each way that users install it, on each supported Flink. */
@ParameterizedClass(name = "Flink {0}")
@ValueSource(strings = {"2.1", "2.2", "2.3"})
@Timeout(150)
class FlinkVersionsTest {
    private static final String QUERY =
            "SELECT 'answer ' || VARIANT_GET(v, '$.user.name', 'STRING') FROM lake"
                    + " WHERE VARIANT_GET(v, '$.id', 'BIGINT') IN (42, 1000)";

    private static final String PARTITION_QUERY =
            "SELECT 'partition ' || VARIANT_GET(v, '$', 'STRING') || ' is null' FROM named WHERE p IS NULL OR UPPER(p) = 'A'";

    /** Counts the distinct values of a VARIANT. */
    private static final String GROUPS =
            "SELECT 'groups ' || CAST(COUNT(*) AS STRING) FROM (SELECT DISTINCT %s FROM %s)";

    /** A table whose sink has all of its operators. */
    private static final String PARTITIONED =
            """
            CREATE TABLE parts (v VARIANT, p INT) PARTITIONED BY (p) WITH (
              'connector' = 'variant-files', 'path' = '%s', 'auto-compaction' = 'true',
              'sink.partition-commit.policy.kind' = 'success-file')""";

    private static final String INTO_PARTITIONS =
            "parts SELECT v, MOD(VARIANT_GET(v, '$.id', 'INT'), 20) FROM events";

    @Parameter String version;
    @TempDir Path home;

    @Test
    void worksInLibBesideFlinksParquetAndKafkaJars() throws Exception {
        List<String> statements = ingestAndQuery("streaming");
        statements.addAll(
                List.of(
                        files("stock", "name STRING", "parquet"),
                        "INSERT INTO stock SELECT VARIANT_GET(v, '$.user.name', 'STRING') FROM lake",
                        "SELECT 'stock ' || name FROM stock WHERE name = 'user7'",
                        """
                        CREATE TABLE topic (v VARIANT) WITH ('connector' = 'kafka', 'topic' = 't',
                          'properties.bootstrap.servers' = '127.0.0.1:9092',
                          'scan.startup.mode' = 'earliest-offset', 'format' = 'variant-json')""",
                        "EXPLAIN INSERT INTO lake SELECT v FROM topic",
                        "SET 'execution.checkpointing.interval' = '1h'",
                        PARTITIONED.formatted(home.resolve("parts")),
                        "INSERT INTO " + INTO_PARTITIONS));

        String output = runClient(FlinkInstallation.crowded(version), statements);

        assertPushedDownAndRight(output);
        assertThat(output).contains("stock user7", "default_database, topic]]");
        assertPartitionsAreComplete();
    }

    @Test
    void worksThroughAddJarInTheSqlClient() throws Exception {
        Lakes.write(home.resolve("parts/p=0/replaced"), List.of("1"));
        List<String> statements = afterAddJar();
        statements.add(PARTITIONED.formatted(home.resolve("parts")));
        statements.add("INSERT OVERWRITE " + INTO_PARTITIONS);

        assertPushedDownAndRight(runClient(FlinkInstallation.stock(version), statements));
        assertPartitionsAreComplete();
    }

    @Test
    void worksThroughAddJarInTheGateway() throws Exception {
        StringBuilder output = new StringBuilder();
        try (GatewaySession session = new GatewaySession(FlinkInstallation.stock(version), home)) {
            for (String statement : afterAddJar()) {
                output.append(session.run(statement));
            }
        }
        assertPushedDownAndRight(output.toString());
    }

    @Test
    @Timeout(400)
    void theManualsIcebergTableWorksThroughAddJarWithoutHadoop() throws Exception {
        Files.writeString(
                home.resolve("events"),
                """
                {"id": 41, "at": "2024-03-01T12:00:00Z", "user": {"name": "user41"}}
                {"id": 42, "at": "2024-03-02T12:00:00Z", "user": {"name": "user42"}}
                """);
        List<String> statements = new ArrayList<>();
        FlinkInstallation.icebergJars().forEach(jar -> statements.add("ADD JAR '" + jar + "'"));
        statements.addAll(
                List.of(
                        "LOAD MODULE variants",
                        "SET 'execution.runtime-mode' = 'batch'",
                        "SET 'table.dml-sync' = 'true'",
                        "SET 'sql-client.execution.result-mode' = 'tableau'"));
        Manual manual = Manual.read("docs/iceberg.md");
        for (String statement : manual.section("A first table").sqlStatements()) {
            statements.add(statement.replace("/data/", home + "/"));
        }
        statements.add("EXPLAIN " + statements.get(statements.size() - 1));
        statements.addAll(manual.section("Deleting and updating").sqlStatements());
        statements.add("CALL lake.sys.compact('db.events', '$.id')");
        String names =
                "SELECT '%s ' || LISTAGG(VARIANT_GET(v, '$.user.name', 'STRING')) || '.' FROM lake.db.events";
        statements.add(names.formatted("left"));
        statements.add("USE CATALOG lake");
        statements.add(
                "EXPLAIN "
                        + names.formatted("then")
                        + " FOR SYSTEM_TIME AS OF TIMESTAMP '2024-03-01 12:00:00' AS e");

        // The first condition fails on every row, so only pushdown lets these statements pass.
        String where =
                " WHERE ABS(VARIANT_GET(v, '$.user.name', 'INT')) > 0 AND VARIANT_GET(v, '$.id', 'BIGINT') = 43";
        statements.addAll(
                List.of(
                        "UPDATE lake.db.events SET ts = CURRENT_TIMESTAMP" + where,
                        "DELETE FROM lake.db.events" + where,
                        "SHOW CURRENT CATALOG",
                        "DELETE FROM lake.db.events /*+ OPTIONS('variant-parquet.pushdown' = 'false') */"
                                + where));

        assertThat(runClient(FlinkInstallation.stock(version), statements))
                .contains("user42", "variant-parquet.read-filter", "as-of-timestamp=1709")
                .containsSubsequence(
                        "files_out", "left anonymous.", "current catalog name", "[ERROR]")
                .doesNotContain("user41");
    }

    private static void assertPushedDownAndRight(String output) {
        assertThat(output)
                .containsOnlyOnce("answer user")
                .contains("partitions=[", "partition user42 is null")
                .contains("answer user42", "groups 2", "groups 100")
                .containsAnyOf(
                        "variant-parquet.fields.v.read-paths=$.id;$.user.name",
                        "[\"VALUE\",\"v\",\"$.user.name\"")
                .contains("variant-parquet.read-filter=[\"in\",\"v\",\"$.id\",\"BIGINT\"");
    }

    private void assertPartitionsAreComplete() {
        Path parts = home.resolve("parts");
        assertThat(Lakes.values(parts)).hasSize(100).doesNotHaveDuplicates();
        assertThat(Lakes.files(parts)).allMatch(file -> file.toString().endsWith(".parquet"));
        assertThat(parts.toFile().list())
                .hasSize(20)
                .allMatch(partition -> Files.exists(parts.resolve(partition + "/_SUCCESS")));
    }

    private List<String> afterAddJar() throws IOException {
        List<String> statements = ingestAndQuery("batch");
        statements.add(0, "ADD JAR '" + FlinkInstallation.bundle() + "'");
        return statements;
    }

    private List<String> ingestAndQuery(String mode) throws IOException {
        Files.write(
                home.resolve("events"),
                IntStream.range(0, 100)
                        .mapToObj(i -> "{\"id\":%d,\"user\":{\"name\":\"user%d\"}}".formatted(i, i))
                        .toList());
        Path named = home.resolve("named");
        Files.writeString(
                Files.createDirectories(named.resolve("p=__HIVE_DEFAULT_PARTITION__")).resolve("a"),
                "\"user42\"");
        Files.writeString(
                Files.createDirectories(named.resolve("p=pruned")).resolve("a"), "not JSON");
        return new ArrayList<>(
                List.of(
                        "LOAD MODULE variants",
                        "SET 'execution.runtime-mode' = '" + mode + "'",
                        "SET 'table.dml-sync' = 'true'",
                        "SET 'sql-client.execution.result-mode' = 'tableau'",
                        files("events", "v VARIANT", "variant-json"),
                        files("lake", "v VARIANT", "variant-parquet"),
                        "INSERT INTO lake SELECT v FROM events",
                        "CREATE TABLE named (v VARIANT, p STRING) PARTITIONED BY (p) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'variant-json')"
                                .formatted(named),
                        "EXPLAIN " + PARTITION_QUERY,
                        PARTITION_QUERY,
                        "EXPLAIN " + QUERY,
                        QUERY,
                        GROUPS.formatted("VARIANT_GET(v, '$.user')", "lake"),
                        // A function alone, with none of our formats, and Flink's own parser.
                        GROUPS.formatted(
                                "TO_VARIANT(1), TRY_PARSE_JSON(j)",
                                "(VALUES ('{\"a\":1,\"b\":2}'), ('{\"b\":2,\"a\":1}'), ('[]')) AS t(j)")));
    }

    private String files(String name, String columns, String format) {
        return "CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = '%s')"
                .formatted(name, columns, home.resolve(name), format);
    }

    private String runClient(FlinkInstallation flink, List<String> statements) throws Exception {
        Path script = home.resolve("script.sql");
        Files.writeString(script, String.join(";\n", statements) + ";\n");
        Process client =
                flink.start(
                        home, "org.apache.flink.table.client.SqlClient", "-f", script.toString());
        try {
            client.waitFor();
        } finally {
            client.destroyForcibly();
        }
        return Files.readString(home.resolve("output"));
    }
}
