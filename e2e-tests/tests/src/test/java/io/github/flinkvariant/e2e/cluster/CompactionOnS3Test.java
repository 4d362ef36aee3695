package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.S3;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.testing.Lakes;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The compaction job through {@code flink run}, on a cluster, beside a writer that restores. */
@Timeout(170)
class CompactionOnS3Test {
    private static final String BUCKET = "s3://" + S3.BUCKET + "/";
    private static final String LANDING = "compaction/landing";
    private static final String SERVING = "compaction/serving";

    private final S3 s3 = Peer.shared(S3.PEER).service(S3.class);

    @TempDir Path directory;

    @Test
    void inputsOutliveTheirCompactionSoThatTheirWriterCanRestore() throws Exception {
        try (Cluster cluster = new Cluster(s3.flinkSettings())) {
            String savepoint = writeForAWhile(cluster, Map.of());
            List<String> before = Lakes.values(download(LANDING));

            s3.takeCopyCount();
            flinkRun(cluster, "-Dvariant-compaction.delete-source=true");
            assertThat(s3.takeCopyCount()).as("copies, which drop the encryption key").isZero();
            assertThat(Lakes.values(download(LANDING))).isNotEmpty().isEqualTo(before);
            assertThat(Lakes.values(download(SERVING))).containsExactlyInAnyOrderElementsOf(before);

            writeForAWhile(cluster, Map.of("execution.state-recovery.path", savepoint));
            int rows = Lakes.values(download(LANDING)).size();
            assertThat(rows).isGreaterThan(before.size());

            flinkRun(
                    cluster,
                    "-Dvariant-compaction.delete-source=true -Dvariant-compaction.retention=0");
            assertThat(Lakes.files(download(LANDING))).isEmpty();
            Path serving = download(SERVING);
            assertThat(serving.resolve("_compaction").toFile().list()).containsExactly("_runs");
            assertThat(Lakes.files(serving.resolve("p=0"))).hasSize(2);
            String count =
                    "SELECT count(*), count(DISTINCT v.id::BIGINT), max(v.id::BIGINT) FROM read_parquet(%s)";
            assertThat(
                            Peer.shared(Peer.DUCKDB)
                                    .sql(count.formatted(Sql.literal(serving + "/**/*.parquet"))))
                    .containsExactly(List.of("" + rows, "" + rows, "" + rows));
        }
    }

    /** Returns the savepoint that the writer stopped with. */
    private static String writeForAWhile(Cluster cluster, Map<String, String> restore)
            throws Exception {
        Map<String, String> job = new HashMap<>(restore);
        job.put("parallelism.default", "1");
        job.put("restart-strategy.type", "disable");
        job.put("execution.checkpointing.interval", "300ms");
        Job writer =
                cluster.submit(
                        job,
                        List.of(
                                """
                                CREATE TABLE ids (id INT) WITH ('connector' = 'datagen',
                                  'rows-per-second' = '50', 'fields.id.kind' = 'sequence',
                                  'fields.id.start' = '1', 'fields.id.end' = '30000')""",
                                """
                                CREATE TABLE landing (v VARIANT, p INT) PARTITIONED BY (p) WITH (
                                  'connector' = 'filesystem', 'path' = '%s', 'format' = 'variant-parquet')"""
                                        .formatted(BUCKET + LANDING),
                                """
                                INSERT INTO landing
                                SELECT PARSE_JSON('{"id":' || CAST(id AS STRING) || '}'), MOD(id, 2) FROM ids"""));
        writer.awaitCheckpoints(5);
        return writer.stopWithSavepoint(BUCKET + "compaction/savepoints");
    }

    private void flinkRun(Cluster cluster, String moreOptions)
            throws IOException, InterruptedException {
        String command =
                Manual.read("docs/compaction.md")
                        .codeBlocks("sh")
                        .get(0)
                        .replace("flink run", "flink run " + moreOptions)
                        .replace("/data/landing", BUCKET + LANDING)
                        .replace("/data/lake", BUCKET + SERVING);
        cluster.client(directory).run(command, "flink-variant-bundle");
    }

    private Path download(String prefix) throws IOException {
        Path copy = Files.createTempDirectory(directory, "s3");
        s3.download(prefix + "/", copy.toString());
        return copy.resolve(prefix);
    }
}
