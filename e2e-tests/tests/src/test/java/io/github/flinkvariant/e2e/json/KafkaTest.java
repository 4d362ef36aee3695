package io.github.flinkvariant.e2e.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.e2e.harness.Counters;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The bundle as a Kafka source and sink. JSON is written here with ' for ". */
class KafkaTest {
    private static final Peer FLINK = Peer.shared(Kafka.PEER);
    private static final Kafka KAFKA = FLINK.service(Kafka.class);

    @BeforeAll
    static void fillTopic() throws Exception {
        FLINK.sql("SET 'execution.runtime-mode' = 'streaming'");
        send(
                "mixed",
                "{'id':1}",
                null,
                "",
                " \n",
                "{'id':2}{'id':3}\n{'id':4}",
                "{'id':5} {'id':",
                "{'id':6,'id':6}",
                "\uFEFF{\n  'id': 7\n}");
    }

    @Test
    void aBadMessageFailsTheJobByDefault() {
        create("strict", "v VARIANT", "mixed", "");
        assertThatThrownBy(() -> FLINK.sql("SELECT VARIANT_TO_JSON(v) FROM strict"))
                .hasMessageContaining("Bad JSON record at byte 9 of a message");
    }

    @Test
    void skippedMessagesAreCountedByReason() {
        create("lenient", "v VARIANT", "mixed", ", 'variant-json.ignore-parse-errors' = 'true'");
        // A reporter belongs to a cluster, so this job gets one of its own.
        Map.of(
                        "execution.target", "local",
                        "rest.bind-address", "127.0.0.1",
                        "rest.bind-port", "0",
                        "jobmanager.bind-host", "127.0.0.1",
                        "taskmanager.host", "127.0.0.1",
                        "taskmanager.bind-host", "127.0.0.1",
                        "security.delegation.tokens.enabled", "false",
                        "metrics.reporter.test.factory.class",
                                "io.github.flinkvariant.e2e.kafka.CounterReporter")
                .forEach((key, value) -> FLINK.sql("SET '%s' = '%s'".formatted(key, value)));
        try {
            assertThat(column("SELECT VARIANT_GET(v, '$.id', 'INT') FROM lenient"))
                    .containsExactly("1", "2", "3", "4", "7");
        } finally {
            FLINK.sql("SET 'execution.target' = 'remote'");
        }
        Map<String, Long> counters = new HashMap<>();
        FLINK.service(Counters.class)
                .values()
                .forEach(
                        (name, count) ->
                                counters.put(name.replaceAll("(?s).*variantJson.", ""), count));
        assertThat(counters)
                .containsEntry("numRecords", 5L)
                .containsEntry("numBytes", 81L)
                .containsEntry("numBadRecords", 2L)
                .containsEntry("reason.malformed.numBadRecords", 1L)
                .containsEntry("reason.duplicate_key.numBadRecords", 1L);
    }

    @Test
    void oneStatementSetPartsGoodRowsFromDeadLetters() {
        create(
                "parted",
                "v VARIANT, e ROW<reason STRING, original BYTES>, o BIGINT METADATA FROM 'offset'",
                "mixed",
                ", 'variant-json.error-column' = 'e'");
        create("good", "v VARIANT", "good", "");
        create("dead", "o BIGINT, original STRING", "dead", "");
        FLINK.sql(
                """
                EXECUTE STATEMENT SET BEGIN
                  INSERT INTO good SELECT v FROM parted WHERE e IS NULL;
                  INSERT INTO dead SELECT o, DECODE(e.original, 'UTF-8') FROM parted
                    WHERE e IS NOT NULL;
                END""");
        assertThat(read("good"))
                .containsExactly("{'id':1}", "{'id':2}", "{'id':3}", "{'id':4}", "{'id':7}");
        assertThat(read("dead"))
                .containsExactly(
                        "{'o':5,'original':'{\\'id\\':5} {\\'id\\':'}",
                        "{'o':6,'original':'{\\'id\\':6,\\'id\\':6}'}");
    }

    @Test
    void pathsAndProjectionWorkUnderKafka() throws Exception {
        send("batches", "{'R':[{'id':1,'u':{'n':'a'}},{'id':2}]}", "{'R':[{'id':3},{'id':3.5}]}");
        create(
                "batches",
                "id INT, name STRING, v VARIANT",
                "batches",
                """
                , 'variant-json.records-path' = '$.R[*]', 'variant-json.fields.v.path' = '$',
                'variant-json.fields.name.path' = '$.u.n',
                'variant-json.ignore-parse-errors' = 'true'""");
        assertThat(column("SELECT name FROM batches")).containsExactly("a", null);
        assertThat(column("SELECT VARIANT_GET(v, '$.id', 'INT') FROM batches"))
                .containsExactly("1", "2");
    }

    @Test
    void sqlNullIsATombstoneAndJsonNullIsNot() {
        create("nulls", "v VARIANT", "nulls", "");
        FLINK.sql(
                "INSERT INTO nulls SELECT JSON_TO_VARIANT(t)"
                        + " FROM (VALUES (CAST(NULL AS STRING)), ('null')) AS s(t)");
        assertThat(read("nulls")).containsExactlyInAnyOrder(null, "null");
    }

    @Test
    void aMisspeltOptionIsRefusedWithItsNearestName() {
        create("misspelt", "v VARIANT", "mixed", ", 'variant-json.record-path' = '$[*]'");
        assertThatThrownBy(() -> FLINK.sql("SELECT * FROM misspelt"))
                .hasMessageContaining("'variant-json.records-path'");
    }

    private static void create(String table, String columns, String topic, String options) {
        FLINK.sql(
                """
                CREATE TABLE %s (%s) WITH ('connector' = 'kafka', 'topic' = '%s',
                  'properties.bootstrap.servers' = '%s', 'scan.startup.mode' = 'earliest-offset',
                  'scan.bounded.mode' = 'latest-offset', 'format' = 'variant-json'%s)"""
                        .formatted(table, columns, topic, KAFKA.bootstrapServers(), options));
    }

    private static List<String> column(String query) {
        return FLINK.sql(query).stream().map(row -> row.get(0)).toList();
    }

    private static void send(String topic, String... messages) throws Exception {
        KAFKA.send(
                topic,
                Arrays.stream(messages)
                        .map(text -> text == null ? null : text.replace('\'', '"').getBytes(UTF_8))
                        .toList());
    }

    private static List<String> read(String topic) {
        return KAFKA.read(topic).stream()
                .map(bytes -> bytes == null ? null : new String(bytes, UTF_8).replace('"', '\''))
                .toList();
    }
}
