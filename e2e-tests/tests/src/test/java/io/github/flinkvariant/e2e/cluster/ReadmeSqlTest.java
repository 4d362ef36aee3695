package io.github.flinkvariant.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.testing.Manual;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's SQL, with its addresses changed and its topic bounded. */
class ReadmeSqlTest {
    private final Peer flink = Peer.shared(Kafka.PEER);
    private final Kafka kafka = flink.service(Kafka.class);

    @TempDir Path data;

    /** Other tests share the peer, and use the same table names. */
    @BeforeEach
    @AfterEach
    void startNewSession() {
        flink.sql("SET 'execution.runtime-mode' = 'batch'");
        flink.sql("SET 'execution.runtime-mode' = 'streaming'");
    }

    @Test
    void aTopicLandsInPartitionsAndIsQueried() throws Exception {
        kafka.send(
                "events",
                Stream.of(
                                "{\"created_at\":\"2024-03-01T12:00:00Z\",\"repo\":{\"id\":42}}",
                                "{\"created_at\":\"2024-03-01T13:00:00Z\",\"repo\":{\"id\":7}}",
                                "{\"repo\":{\"id\":42}}")
                        .map(text -> text.getBytes(UTF_8))
                        .toList());
        String bounded = kafka.bootstrapServers() + "', 'scan.bounded.mode' = 'latest-offset";
        flink.sql("UNLOAD MODULE variants");

        List<List<String>> counts = List.of();
        for (String statement : Manual.read("README.md").section("On a cluster").sqlStatements()) {
            counts =
                    flink.sql(
                            statement
                                    .replace("localhost:9092", bounded)
                                    .replace("s3://bucket/lake", data.toString()));
        }

        assertThat(counts).last().isEqualTo(List.of("2"));
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("dt=2024-03-01", "dt=unknown");
    }
}
