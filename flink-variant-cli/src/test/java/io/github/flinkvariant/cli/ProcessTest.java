package io.github.flinkvariant.cli;

import static io.github.flinkvariant.testing.Lakes.files;
import static io.github.flinkvariant.testing.Lakes.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.testing.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command line as a process of its own, with a heap of 512 MB, and under signals. */
@Timeout(600)
class ProcessTest {
    private static final String MANY_PARTITIONS =
            "ingest in.jsonl lake --append --partition-by \"id=VARIANT_GET(v, '$.id', 'INT')\"";

    @TempDir Path directory;
    private Shell shell;
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void openShell() {
        shell = new Shell(directory, Shell.PROJECT.resolve("bin"));
    }

    @AfterEach
    void endProcesses() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void afterAWarmUpThePlannerComesFromTheArchiveOfClasses() throws Exception {
        assertThat(shell.run("flink-variant warm-up").succeeded()).matches("Wrote .*jsa\n");

        assertThat(
                        shell.run(
                                        "FLINK_VARIANT_JAVA_OPTS=-Xlog:class+load flink-variant sql -e 'EXPLAIN SELECT 1' | grep ' [a-z.]*BatchPlanner '")
                                .succeeded())
                .contains("source: shared objects file");
    }

    @Test
    void anInterruptedIngestLeavesNoFile() throws Exception {
        // Joined gzip streams make an input that is small on disk and takes minutes to read.
        shell.run(
                        "yes '{\"id\":1}' | head -1000000 | gzip > one; cat $(yes one | head -999) > all.gz")
                .succeeded();
        Path lake = directory.resolve("lake");

        Process ingest = start("ingest all.gz lake", () -> !allFilesIn(lake).isEmpty());
        ingest.destroy();

        shell.await(ingest).failedWith("Interrupted");
        assertThat(lake).isEmptyDirectory();
    }

    @Test
    void theSameCommandFinishesAnIngestThatWasKilledDuringItsRenames() throws Exception {
        Path lake = directory.resolve("lake");
        Process ingest = startAndAwaitTheFirstRename(lake);
        ingest.destroyForcibly();
        assertThat(shell.await(ingest).status()).isEqualTo(137);

        Outcome retry = shell.run("flink-variant " + MANY_PARTITIONS);

        assertThat(retry.succeeded()).startsWith("Wrote 300 rows");
        assertThat(retry.err()).contains("An interrupted run had the same input");
        assertHoldsEachRowOnceAndNothingElse(lake);
    }

    @Test
    void anIngestThatIsTerminatedDuringItsRenamesFinishesThemAndSucceeds() throws Exception {
        Path lake = directory.resolve("lake");
        Process ingest = startAndAwaitTheFirstRename(lake);
        ingest.destroy();

        assertThat(shell.await(ingest).succeeded()).startsWith("Wrote 300 rows");
        assertHoldsEachRowOnceAndNothingElse(lake);
    }

    @Test
    void fiveThousandWideFilesCompactIntoOne() throws Exception {
        List<String> records = new ArrayList<>();
        for (int row = 0; row < 10; row++) {
            StringJoiner record = new StringJoiner(",", "{", "}");
            for (int key = 100; key < 200; key++) {
                record.add("\"k" + key + "\":" + row * key);
            }
            records.add(record.toString());
        }
        Path first = directory.resolve("landing/0");
        Lakes.write(first, records);
        for (int file = 1; file < 5000; file++) {
            Files.createLink(first.resolveSibling("" + file), first);
        }

        assertThat(shell.run("flink-variant compact landing lake").succeeded())
                .matches("Merged 5,000 files \\([\\d.]+ MB\\) into 1 file \\([\\d.]+ .B\\)\\.\n");

        List<String> values = values(directory.resolve("lake"));
        assertThat(values.size()).isEqualTo(50_000);
        assertThat(values.subList(49_990, 50_000)).isEqualTo(records);
    }

    @Test
    void compactionThatIsKilledRepeatsNoRow() throws Exception {
        for (int file = 0; file < 300; file++) {
            Lakes.write(directory.resolve("landing/" + file), Lakes.ids(file, file + 1));
        }
        Path lake = directory.resolve("lake");
        String options = "landing lake --target-size 1b --delete-source --retention 0";

        for (int kill = 0; kill < 2; kill++) {
            int before = files(lake).size();
            start("compact --watch " + options, () -> files(lake).size() > before)
                    .destroyForcibly()
                    .waitFor();
            assertThat(values(lake)).doesNotHaveDuplicates().hasSizeLessThan(300);
        }
        Files.writeString(directory.resolve("landing/broken"), "This is no Parquet file.");
        Outcome last = shell.run("flink-variant compact " + options);

        last.failedWith("1 file was left in place", "landing/broken");
        assertThat(last.out()).startsWith("Merged ");
        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(Lakes.ids(0, 300));
        assertThat(directory.resolve("landing").toFile().list()).containsExactly("broken");
    }

    private Process startAndAwaitTheFirstRename(Path lake) throws Exception {
        Files.write(directory.resolve("in.jsonl"), Lakes.ids(0, 300));
        // The workspace, and the first partition.
        return start(MANY_PARTITIONS, () -> Files.exists(lake) && lake.toFile().list().length > 1);
    }

    private static void assertHoldsEachRowOnceAndNothingElse(Path lake) throws IOException {
        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(Lakes.ids(0, 300));
        assertThat(allFilesIn(lake)).hasSize(300);
    }

    /** Starts a command, and waits until it has come far enough. */
    private Process start(String arguments, Callable<Boolean> farEnough) throws Exception {
        Process process = shell.start("exec flink-variant " + arguments);
        started.add(process);
        while (!farEnough.call()) {
            if (!process.isAlive()) {
                throw new AssertionError("Ended early: " + shell.await(process));
            }
            Thread.sleep(5);
        }
        return process;
    }

    private static List<Path> allFilesIn(Path root) throws IOException {
        if (!Files.exists(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
