package io.github.flinkvariant.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.github.flinkvariant.e2e.harness.Disk;
import io.github.flinkvariant.e2e.harness.Node;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs on a disk that fills up, or stops answering, in the middle of a file. */
class DiskFaultTest {
    private static final int ROWS = 5_000;

    @TempDir static Path inputs;
    private static Peer flink;
    private static Disk disk;

    @TempDir Path output;

    @BeforeAll
    static void writeInputs() throws IOException {
        flink =
                Peer.start(
                        Node.PEER,
                        List.of(
                                "-Xms512m",
                                "-Xmx512m",
                                "-XX:+AlwaysPreTouch",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC"));
        disk = flink.service(Disk.class);
        Random random = new Random(1);
        StringBuilder lines = new StringBuilder();
        for (int id = 0; id < ROWS; id++) {
            lines.append(
                    "{\"id\":%d,\"hashes\":\"%x %x %x %x\"}\n"
                            .formatted(
                                    id,
                                    random.nextLong(),
                                    random.nextLong(),
                                    random.nextLong(),
                                    random.nextLong()));
        }
        Files.writeString(inputs.resolve("a.json"), lines);
        Files.write(inputs.resolve("a.json.zst"), Zstd.compress(lines.toString().getBytes(UTF_8)));
        Path table = inputs.resolve("table");
        copy(
                "batch",
                table(inputs.resolve("a.json"), "variant-json", ""),
                table(table, "variant-parquet", ", 'variant-parquet.row-group-size' = '64kb'"));
        Files.move(visibleFiles(table).get(0), inputs.resolve("a.parquet"));
    }

    @AfterAll
    static void stopFlink() {
        flink.close();
    }

    @AfterEach
    void noStreamStaysOpen() {
        disk.repair();
        Cluster.waitFor("all streams to be closed").until(() -> disk.openStreams() == 0);
    }

    @ParameterizedTest
    @CsvSource({
        "batch, variant-parquet",
        "streaming, variant-parquet",
        "batch, variant-json",
        "streaming, variant-json"
    })
    void aFullDiskFailsTheJobAndShowsNoFile(String mode, String format) throws IOException {
        disk.fillUp(0, 100_000);
        String source = table(inputs.resolve("a.json"), "variant-json", "");

        assertThatThrownBy(() -> copy(mode, source, table(output, format, "")))
                .hasMessageContaining(Disk.FULL);
        assertThat(visibleFiles(output)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void filesCommittedBeforeTheDiskFilledAreWhole(boolean compaction) throws IOException {
        disk.fillUp(9, 100);
        flink.sql("SET 'execution.runtime-mode' = 'streaming'");
        flink.sql("SET 'restart-strategy.type' = 'none'");
        flink.sql("SET 'execution.checkpointing.interval' = '200ms'");
        flink.sql("CREATE TABLE endless (n INT) WITH ('connector' = 'datagen')");
        String options = ", 'auto-compaction' = '" + compaction + "'";
        flink.sql("CREATE TABLE sink " + table(output, "variant-parquet", options));
        try {
            assertThatThrownBy(
                            () -> flink.sql("INSERT INTO sink SELECT TO_VARIANT(n) FROM endless"))
                    .hasMessageContaining(Disk.FULL);
        } finally {
            flink.sql("SET 'execution.runtime-mode' = 'batch'");
        }

        assertThat(visibleFiles(output)).isNotEmpty();
        for (Path file : visibleFiles(output)) {
            String query = "SELECT count(v::INT) > 0 FROM read_parquet(" + Sql.literal(file) + ")";
            assertThat(Peer.shared(Peer.DUCKDB).sql(query)).containsExactly(List.of("true"));
        }
    }

    /** A failed read is not a bad record, so no option may skip it. */
    @ParameterizedTest
    @CsvSource({"a.parquet, variant-parquet", "a.json, variant-json", "a.json.zst, variant-json"})
    void aFailedReadFailsTheJobWithItsCauseAndFile(String name, String format) throws IOException {
        Path file = inputs.resolve(name);
        disk.failReadsAfter(Files.size(file) * 3 / 4);
        String lenient =
                format.equals("variant-json")
                        ? ", 'variant-json.ignore-parse-errors' = 'true'"
                        : "";

        assertThatThrownBy(
                        () ->
                                copy(
                                        "batch",
                                        table(file, format, lenient),
                                        table(output, "variant-parquet", "")))
                .hasMessageContainingAll(Disk.UNREADABLE, file.toString());
        assertThat(visibleFiles(output)).isEmpty();
    }

    /** One zstd context left behind in each round would add more than 30 MiB. */
    @Test
    void failuresLeaveNoNativeMemoryBehind() throws IOException {
        assertThat(
                        disk.nativeGrowthThroughFailures(
                                100,
                                "faulty:" + inputs.resolve("a.parquet"),
                                "faulty:" + inputs.resolve("a.json.zst")))
                .isLessThan(12 << 20);
    }

    private static void copy(String mode, String source, String sink) {
        flink.sql("SET 'execution.runtime-mode' = '" + mode + "'");
        flink.sql("SET 'restart-strategy.type' = 'none'");
        flink.sql("CREATE TABLE source " + source);
        flink.sql("CREATE TABLE sink " + sink);
        try {
            flink.sql("INSERT INTO sink SELECT v FROM source");
        } finally {
            flink.sql("DROP TABLE source");
            flink.sql("DROP TABLE sink");
        }
    }

    private static String table(Path path, String format, String options) {
        return "(v VARIANT) WITH ('connector' = 'filesystem', 'path' = %s, 'format' = '%s'%s)"
                .formatted(Sql.literal("faulty://" + path), format, options);
    }

    /** Readers skip a file or a directory whose name starts with a dot or an underscore. */
    private static List<Path> visibleFiles(Path table) throws IOException {
        try (Stream<Path> files = Files.walk(table)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !("/" + table.relativize(file)).matches(".*/[._].*"))
                    .toList();
        }
    }
}
