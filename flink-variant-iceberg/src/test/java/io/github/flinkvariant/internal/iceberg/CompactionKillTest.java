package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionKillTest {
    private static final String SECOND_COMMIT = "(?s)(closed \\S*metadata.json.*){2}";

    /** Each run starts from what the one before it has left. */
    private static final List<String> STEPS =
            List.of(
                    "created .*parquet",
                    "closed .*parquet",
                    "closed .*-m\\d+.avro",
                    "closed .*/snap-",
                    "created .*metadata.json",
                    "closed .*metadata.json",
                    // The merge is committed, and the new manifests are about to be.
                    SECOND_COMMIT,
                    // They are, and the expiry is about to be.
                    SECOND_COMMIT,
                    "deleted .*parquet");

    @TempDir Path warehouse;

    @Test
    void aKillAtAnyStepLeavesTheTableWholeAndTheNextRunClearsUp() throws Exception {
        Table table = new Lake(warehouse).run("CREATE TABLE t (id INT)").table("t");
        Compactions.append(table, 1, 2);
        Compactions.append(table, 3, 4);
        Compactions.deleteKey(table, 3);
        List<String> rows = Lake.lineage(table, 0);
        assertThat(rows).hasSize(3);

        List<String> states = new ArrayList<>();
        for (String step : STEPS) {
            killAfter(step);
            table.refresh();
            assertThat(Lake.lineage(table, 0)).as(step).isEqualTo(rows);
            states.add(
                    Compactions.total(table, "data-files")
                            + " files in "
                            + StreamSupport.stream(table.snapshots().spliterator(), false).count()
                            + " snapshots");
        }
        assertThat(states.subList(5, 9))
                .containsExactly(
                        "2 files in 3 snapshots",
                        "1 files in 4 snapshots",
                        "1 files in 5 snapshots",
                        "1 files in 1 snapshots");

        Expiry.run(table, Duration.ZERO, Duration.ZERO);
        assertThat(Lake.lineage(table, 0)).isEqualTo(rows);
        assertThat(Compactions.filesIn(warehouse.resolve("db/t/data"))).hasSize(1);
        assertThat(Compactions.filesIn(warehouse))
                .filteredOn(file -> file.toString().endsWith(".avro"))
                .hasSize(2);
    }

    private void killAfter(String step) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                // A killed process leaves its native libraries behind.
                                "-Djava.io.tmpdir=" + warehouse,
                                "-cp",
                                System.getProperty("java.class.path"),
                                PausedCompaction.class.getName(),
                                warehouse.toString(),
                                step)
                        .redirectErrorStream(true)
                        .start();
        try {
            List<String> output = new ArrayList<>();
            BufferedReader lines = process.inputReader();
            for (String line = ""; !PausedCompaction.PAUSED.equals(line); line = lines.readLine()) {
                assertThat(line).as("No step %s in %s", step, output).isNotNull();
                output.add(line);
            }
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.waitFor()).isEqualTo(137);
    }
}
