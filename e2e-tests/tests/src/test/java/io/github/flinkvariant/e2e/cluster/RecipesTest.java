package io.github.flinkvariant.e2e.cluster;

import static io.github.flinkvariant.e2e.harness.Sql.literal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.testing.Manual;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's recipes, with their addresses changed and their topics bounded. */
class RecipesTest {
    private static final Manual RECIPES = Manual.read("docs/recipes.md");

    private final Kafka kafka = Peer.shared(Kafka.PEER).service(Kafka.class);

    @TempDir Path data;

    @Test
    void topicsLandInTablesThatAreSearchedRedactedAndErased() throws Exception {
        String span =
                "\0\0\0\0\7{'user':{'name':'%s'},'attributes':[{'key':'a'},{'key':'db.name','value':{'stringValue':'%s'}}]}";
        kafka.send(
                "spans",
                bytes("\0\0\0\0\1{'tenant':'t1'}", "{'tenant':'t2'}"),
                bytes(span.formatted("ada", "shop"), span.formatted("zoe", "mail")));
        kafka.send(
                "shop.customers",
                bytes(
                        "{'op':'c','after':{'id':1}}",
                        "{'op':'c','after':{'id':2}}",
                        "{'op':'u','after':{'id':1,'work':{'email':'a@example.com','phone':'5'}}}",
                        "{'op':'d','before':{'id':2}}"));

        try (Peer flink = Peer.start("flink-iceberg", Peer.TEST_OPTIONS)) {
            flink.sql("SET 'execution.runtime-mode' = 'streaming'");
            flink.sql("SET 'execution.checkpointing.interval' = '1s'");
            useCatalog(flink);
            follow("A Confluent topic, with its keys", flink);
            follow("Change data capture", flink);

            flink.sql("SET 'execution.runtime-mode' = 'batch'");
            useCatalog(flink);
            assertThat(follow("Looking up an OpenTelemetry attribute", flink))
                    .containsExactlyInAnyOrder(List.of("shop"), List.of("mail"));
            assertThat(follow("Redacting a field wherever it lies", flink))
                    .singleElement()
                    .asString()
                    .matches("\\[\\{\"id\":1,\"work\":\\{\"email\":\"\\p{XDigit}{64}\"}}]");
            follow("Erasing a user", flink);
            assertThat(flink.sql("SELECT tenant FROM lake.db.events"))
                    .containsExactly(List.of("t1"));
        }
    }

    @Test
    void aConvertedLakeIsReadBySparkAndDuckDb() throws Exception {
        Peer duckDb = Peer.shared(Peer.DUCKDB);
        duckDb.sql(
                "COPY (SELECT 'a' AS dt, '{\"id\": 7}' AS payload) TO %s (FORMAT parquet, PARTITION_BY (dt))"
                        .formatted(literal(data.resolve("old-lake"))));
        String command =
                RECIPES.section("Converting a Parquet lake with JSON strings")
                        .codeBlocks("sh")
                        .get(0);
        Process ingest =
                new ProcessBuilder(
                                "bash",
                                "-c",
                                "\"$0\"/bin/" + command,
                                System.getProperty("project.root"))
                        .directory(data.toFile())
                        .redirectErrorStream(true)
                        .start();
        assertThat(new String(ingest.getInputStream().readAllBytes(), UTF_8))
                .contains("Wrote 1 row");

        List<String> queries =
                RECIPES.section("Reading from Spark and DuckDB").sqlStatements().stream()
                        .map(query -> query.replace("/data/", data + "/"))
                        .toList();

        assertThat(Peer.shared(Peer.SPARK).sql(queries.get(0))).containsExactly(List.of("a", "7"));
        assertThat(duckDb.sql(queries.get(1))).containsExactly(List.of("a", "7"));
    }

    /** A change of mode starts a new session. */
    private void useCatalog(Peer flink) {
        flink.sql(
                "CREATE CATALOG IF NOT EXISTS lake WITH ('type' = 'variant-iceberg', 'warehouse' = %s)"
                        .formatted(literal(data)));
        flink.sql("CREATE DATABASE IF NOT EXISTS lake.db");
    }

    /** Gives the rows of a recipe's last statement. */
    private List<List<String>> follow(String recipe, Peer flink) {
        String bounded = kafka.bootstrapServers() + "', 'scan.bounded.mode' = 'latest-offset";
        List<List<String>> rows = List.of();
        for (String statement : RECIPES.section(recipe).sqlStatements()) {
            rows = flink.sql(statement.replace("localhost:9092", bounded));
        }
        return rows;
    }

    private static List<byte[]> bytes(String... messages) {
        return Stream.of(messages).map(text -> text.replace('\'', '"').getBytes(UTF_8)).toList();
    }
}
