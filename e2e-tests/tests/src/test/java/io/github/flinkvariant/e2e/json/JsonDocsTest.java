package io.github.flinkvariant.e2e.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the SQL in the format's manual, with only its addresses changed and its topic bounded. */
class JsonDocsTest {
    private static final Manual MANUAL = Manual.read("docs/variant-json.md");

    private final Peer flink = Peer.shared(Kafka.PEER);
    private final Kafka kafka = flink.service(Kafka.class);

    @TempDir Path data;

    /** The session is shared, and other pages use the same table names. */
    @BeforeEach
    void enterOwnDatabase() {
        flink.sql("SET 'execution.runtime-mode' = 'streaming'");
        flink.sql("CREATE DATABASE json_manual");
        flink.sql("USE json_manual");
    }

    @AfterEach
    void leaveOwnDatabase() {
        flink.sql("USE default_database");
    }

    @Test
    void theExamplesRun() throws Exception {
        write("events", "{\"user\":{\"name\":\"Ada\"}}");
        write("orders", "{\"Records\":[{\"id\":1,\"user\":{\"name\":\"Ada\"}},{\"id\":2}]}");
        kafka.send(
                "clicks",
                Stream.of(
                                "{\"clicked_at\":\"2024-01-01T10:00:01Z\"}",
                                "oops",
                                "{\"clicked_at\":\"2024-01-01T11:00:02+01:00\"}",
                                "{\"clicked_at\":1704103200}",
                                "{\"untimed\":true}")
                        .map(text -> text.getBytes(UTF_8))
                        .toList());

        List<String> results = new ArrayList<>();
        for (String statement : MANUAL.sqlStatements()) {
            var rows = flink.sql(localize(statement));
            if (statement.strip().startsWith("SELECT")) {
                results.add(rows.toString());
            }
        }

        assertThat(results)
                .containsExactly("[[Ada]]", "[[1, Ada], [2, null]]", "[[2024-01-01T10:00, 2]]");
        assertThat(flink.sql("SELECT VARIANT_TO_JSON(v) FROM lake")).hasSize(3);
        assertThat(flink.sql("SELECT DECODE(original, 'UTF-8') FROM dead_letters"))
                .containsExactly(List.of("oops"), List.of("{\"clicked_at\":1704103200}"));

        write("events", "{}\n{\"user\":\"cut\n{}");
        assertThatThrownBy(() -> flink.sql("SELECT COUNT(*) FROM events"))
                .hasMessageContaining(localize(MANUAL.codeBlocks("text").get(0).strip()));
    }

    private String localize(String text) {
        return text.replace("/data/", data + "/")
                .replace(
                        "'localhost:9092'",
                        "'"
                                + kafka.bootstrapServers()
                                + "', 'scan.bounded.mode' = 'latest-offset'");
    }

    private void write(String table, String json) throws IOException {
        Files.writeString(Files.createDirectories(data.resolve(table)).resolve("a.json"), json);
    }
}
