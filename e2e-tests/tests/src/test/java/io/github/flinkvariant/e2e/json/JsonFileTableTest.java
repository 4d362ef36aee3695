package io.github.flinkvariant.e2e.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The bundle under the filesystem connector. */
class JsonFileTableTest {
    private static final List<String> RECORDS =
            List.of("null", "{}", "{\"a\":null}", "{\"a\":{}}", "[null]", "{\"größe\":\"五\"}");

    private final Peer flink = Peer.shared(Kafka.PEER);

    @TempDir Path directory;

    @BeforeEach
    void startSession() {
        flink.sql("SET 'execution.runtime-mode' = 'streaming'");
    }

    @Test
    void partitionAndMetadataColumnsDoNotCountAndProjectionChangesNoMeaning() throws IOException {
        Path partition = Files.createDirectory(directory.resolve("dt=x"));
        Files.writeString(partition.resolve("a.json"), "{\"id\":1,\"v\":2}\n{\"id\":1.5,\"v\":3}");
        create(
                "lone (dt STRING, v VARIANT, n STRING METADATA FROM 'file.name') PARTITIONED BY (dt)",
                "");
        create(
                "typed (id INT, dt STRING, v VARIANT) PARTITIONED BY (dt)",
                ", 'variant-json.fields.v.path' = '$.v', 'variant-json.ignore-parse-errors' = 'true'");

        assertThat(flink.sql("SELECT n, VARIANT_GET(v, '$.v', 'INT'), dt FROM lone"))
                .containsExactly(List.of("a.json", "2", "x"), List.of("a.json", "3", "x"));
        assertThat(flink.sql("SELECT VARIANT_TO_JSON(v) FROM typed")).containsExactly(List.of("2"));
        assertThat(flink.sql("SELECT dt FROM typed")).containsExactly(List.of("x"));
    }

    @Test
    void theBundleAloneDecompresses() throws IOException {
        Path xz = directory.resolve("a.json.xz");
        try (OutputStream out = new XZOutputStream(Files.newOutputStream(xz), new LZMA2Options())) {
            out.write('1');
        }
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(directory.resolve("b.json.gz")))) {
            out.write('2');
        }
        Files.write(directory.resolve("c.json.zst"), Zstd.compress(new byte[] {'3'}));
        create("packed (v VARIANT)", ", 'variant-json.one-record-per-line' = 'true'");
        assertThat(flink.sql("SELECT VARIANT_TO_JSON(v) FROM packed"))
                .containsExactlyInAnyOrder(List.of("1"), List.of("2"), List.of("3"));
    }

    @Test
    void autoCompactionMergesLinesWithoutChangingThem() throws IOException {
        create(
                "merged (v VARIANT)",
                ", 'auto-compaction' = 'true', 'sink.rolling-policy.file-size' = '1b', 'compaction.file-size' = '1mb'");
        List<String> values = RECORDS.stream().map(json -> "(" + Sql.literal(json) + ")").toList();
        flink.sql(
                "INSERT INTO merged SELECT JSON_TO_VARIANT(t) FROM (VALUES (CAST(NULL AS STRING)), %s) AS s(t)"
                        .formatted(String.join(", ", values)));

        List<String> expected = new ArrayList<>(RECORDS);
        expected.add("null");
        try (Stream<Path> files = Files.list(directory)) {
            List<Path> visible =
                    files.filter(file -> !file.getFileName().toString().startsWith(".")).toList();
            assertThat(visible).hasSize(1);
            assertThat(Files.readAllLines(visible.get(0)))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void autoCompactionThatWouldChangeRecordsIsRefused() {
        create(
                "lossy (v VARIANT)",
                ", 'auto-compaction' = 'true', 'variant-json.records-path' = '$[*]'");
        assertThatThrownBy(() -> flink.sql("INSERT INTO lossy SELECT JSON_TO_VARIANT('[1]')"))
                .hasMessageContaining("'auto-compaction' could change");
    }

    @Test
    void aMisspeltOptionIsRefusedWithItsNearestName() {
        create("misnamed (v VARIANT)", ", 'variant-json.ignore-errors' = 'true'");
        assertThatThrownBy(() -> flink.sql("SELECT * FROM misnamed"))
                .hasMessageContaining("'variant-json.ignore-parse-errors'");
    }

    private void create(String table, String options) {
        flink.sql(
                "CREATE TABLE %s WITH ('connector' = 'filesystem', 'path' = %s, 'format' = 'variant-json'%s)"
                        .formatted(table, Sql.literal(directory), options));
    }
}
