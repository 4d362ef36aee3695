package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's recipe for an Iceberg table, on the Flink that Iceberg's runtime is made for. */
class IcebergTest {
    private static final List<String> EVENTS =
            List.of(
                    "{\"amount\":1.5,\"user\":{\"name\":\"größe\"}}",
                    "{\"amount\":18446744073709551615,\"tags\":[null,{},[]]}",
                    "{\"amount\":\"many\",\"user\":{\"name\":\"größe\"},\"Ａ\":2,\"😀\":1}",
                    "null");

    @TempDir Path data;

    @Test
    void jsonFeedsAVersion3TableThatTheFunctionsQuery() throws IOException {
        Files.write(Files.createDirectory(data.resolve("events")).resolve("a.json"), EVENTS);
        try (Peer flink =
                Peer.start("flink-iceberg", List.of("-XX:TieredStopAtLevel=1", "-Xmx1g"))) {
            flink.sql("SET 'execution.runtime-mode' = 'streaming'");
            flink.sql("SET 'execution.checkpointing.interval' = '1s'");
            List<List<String>> lastResult = List.of();
            for (String statement :
                    Manual.read("docs/production.md").section("Iceberg").sqlStatements()) {
                lastResult = flink.sql(statement.replace("/data/", data + "/"));
            }

            assertThat(lastResult).containsExactly(List.of("größe"), List.of("größe"));
            assertThat(flink.sql("SELECT VARIANT_TO_JSON(v) FROM iceberg.db.events"))
                    .containsExactlyInAnyOrderElementsOf(EVENTS.stream().map(List::of).toList());
        }
        Path table = data.resolve("warehouse/db/events");
        assertThat(table.resolve("metadata/v2.metadata.json"))
                .content()
                .containsPattern("\"format-version\" *: *3");
        String count = "SELECT count(*) FROM " + Sql.literal(table.resolve("data/*.parquet"));
        assertThat(Peer.shared(Peer.DUCKDB).sql(count)).containsExactly(List.of("4"));
    }
}
