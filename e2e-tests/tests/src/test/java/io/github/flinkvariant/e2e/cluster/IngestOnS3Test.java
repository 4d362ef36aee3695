package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.S3;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.testing.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The {@code ingest} command on S3, which has no rename. */
@Timeout(170)
class IngestOnS3Test {
    private static final Path PROJECT = Path.of(System.getProperty("project.root"));
    private static final String LAKE = "ingest/lake";
    private static final String KMS_KEY = "alias/lake";
    private static final int ROWS = 40;

    private final S3 s3 = Peer.shared(S3.PEER).service(S3.class);

    @TempDir Path directory;

    @Test
    void theSameCommandFinishesARunThatWasKilledDuringItsCommit() throws Exception {
        s3.takeCopyCount();
        Files.write(directory.resolve("in.jsonl"), Lakes.ids(0, ROWS));
        Process killed = startIngest();
        try {
            while (killed.isAlive() && Lakes.files(download("/id=")).isEmpty()) {
                Thread.sleep(20);
            }
        } finally {
            killed.destroyForcibly();
        }
        assertThat(killed.waitFor()).as(log()).isEqualTo(137);

        Process retry = startIngest();
        try {
            assertThat(retry.waitFor()).as(log()).isZero();
        } finally {
            retry.destroyForcibly();
        }

        assertThat(log()).contains("An interrupted run had the same input", "Wrote 40 rows");
        assertThat(s3.takeCopyCount()).as("copies, which drop the encryption key").isZero();
        assertThat(s3.unfinishedUploads(LAKE)).isEmpty();
        Path lake = download("/");
        assertThat(Lakes.files(lake))
                .map(file -> s3.encryptionKey(LAKE + "/" + lake.relativize(file)))
                .containsOnly(KMS_KEY);
        assertThat(lake.toFile().list()).hasSize(ROWS).allMatch(name -> name.startsWith("id="));
        String count = "SELECT count(*), count(DISTINCT v.id::BIGINT) FROM read_parquet(%s)";
        assertThat(Peer.shared(Peer.DUCKDB).sql(count.formatted(Sql.literal(lake + "/*/*"))))
                .containsExactly(List.of("" + ROWS, "" + ROWS));
    }

    @Test
    void aBucketsRootAndAnEmptyObjectAreInputsAndALargeObjectIsSplit() throws Exception {
        try (Peer server = Peer.start(S3.PEER, List.of("-XX:TieredStopAtLevel=1"))) {
            S3 own = server.service(S3.class);
            String root = "s3://" + S3.BUCKET;
            own.put("empty.jsonl", "");
            own.put("large.jsonl", ("{\"text\":\"" + "x".repeat(1000) + "\"}\n").repeat(20_000));

            assertThat(run(own, "ingest", root + "/empty.jsonl", directory + "/none"))
                    .contains("Wrote 0 rows");
            assertThat(run(own, "ingest", root, directory + "/all")).contains("Wrote 20,000 rows");
            own.takeGetCount();
            assertThat(
                            run(
                                    own,
                                    "sql",
                                    "-oparallelism.default=2",
                                    "--table",
                                    "t=" + root + "/",
                                    "--json",
                                    "-e",
                                    "SELECT COUNT(v) AS n FROM t"))
                    .contains("{\"n\":20000}");
            assertThat(own.takeGetCount()).as("requests for three splits").isGreaterThan(3);
        }
    }

    private String run(S3 server, String... arguments) throws Exception {
        Process process = start(server, arguments);
        try {
            assertThat(process.waitFor()).as(log()).isZero();
        } finally {
            process.destroyForcibly();
        }
        return log();
    }

    private Process startIngest() throws IOException {
        return start(
                s3,
                "ingest",
                directory.resolve("in.jsonl").toString(),
                "s3://" + S3.BUCKET + "/" + LAKE,
                "--append",
                "-os3.sse.type=sse-kms",
                "-os3.sse.kms.key-id=" + KMS_KEY,
                "--partition-by",
                "id=VARIANT_GET(v, '$.id', 'INT')");
    }

    private Process start(S3 server, String... arguments) throws IOException {
        // Without this, an S3 client may look for credentials on the network.
        assertThat(System.getenv()).containsEntry("AWS_EC2_METADATA_DISABLED", "true");
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, PROJECT.resolve("bin/flink-variant").toString());
        server.flinkSettings().forEach((key, value) -> command.add("-o" + key + "=" + value));
        ProcessBuilder ingest = new ProcessBuilder(command);
        ingest.environment().put("FLINK_VARIANT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        ingest.environment()
                .put(
                        "FLINK_PLUGINS_DIR",
                        PROJECT + "/e2e-tests/peers/flink-cluster/target/plugins");
        return ingest.redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    private String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    /** A local copy of the lake's objects whose keys go on with this prefix. */
    private Path download(String prefix) throws IOException {
        Path copy = Files.createTempDirectory(directory, "s3");
        s3.download(LAKE + prefix, copy.toString());
        return copy.resolve(LAKE);
    }
}
