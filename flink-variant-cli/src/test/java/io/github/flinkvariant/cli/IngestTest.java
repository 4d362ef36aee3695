package io.github.flinkvariant.cli;

import static io.github.flinkvariant.cli.Outcome.run;
import static io.github.flinkvariant.cli.Outcome.runWithInput;
import static io.github.flinkvariant.testing.Lakes.files;
import static io.github.flinkvariant.testing.Lakes.ids;
import static io.github.flinkvariant.testing.Lakes.values;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestTest {
    @TempDir Path directory;
    private Path input;
    private Path lake;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.write(directory.resolve("in.jsonl"), ids(0, 3));
        lake = directory.resolve("my lake");
    }

    @Test
    void wrappedRecordsGetAHint() {
        assertThat(
                        Outcome.runWithInput(
                                        "{\"data\":[{},{}],\"next\":1}",
                                        "ingest",
                                        "-",
                                        directory.resolve("wrapped"))
                                .succeeded())
                .contains("records-path=$.data[*]");
    }

    @Test
    void anOutputWithDataIsRefusedUnlessAppending() {
        assertThat(run("ingest", input, lake).succeeded())
                .contains("Wrote 3 rows", "--table 'lake=" + lake + "'");
        run("ingest", input, lake).failedWith("already holds data", "--append");
        run("ingest", input, lake, "--append", "--partition-by", "p='x'")
                .failedWith("partitioned by nothing", "partitioned by p");
        runWithInput("{\"id\":3}", "ingest", "-", lake, "--append").succeeded();

        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(ids(0, 4));
        assertThat(lake.toFile().list()).hasSize(2).allMatch(name -> name.endsWith(".parquet"));
    }

    @Test
    void aDirectoryIsReadWithAllBelowItAndBadRecordsCanBeSkipped() throws IOException {
        Path logs = Files.createDirectories(directory.resolve("_logs/2026"));
        Files.writeString(
                logs.resolve("2026-03-01T10:00.json"), "\uFEFF{\r\n \"id\": 0\r\n}\r\noops\r\n");
        Files.writeString(logs.resolve("_SUCCESS"), "no JSON");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(logs.resolve("b.gz")))) {
            out.write("{\"id\":1}".getBytes(StandardCharsets.UTF_8));
        }

        Outcome outcome =
                run(
                        "ingest",
                        logs.getParent(),
                        lake,
                        "-o",
                        "variant-json.ignore-parse-errors=true");

        assertThat(outcome.succeeded()).contains("Wrote 2 rows", "Skipped 1 bad record.");
        assertThat(outcome.err()).contains("line 4", "Leaving out 1 name", "'2026/_SUCCESS'");
        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(ids(0, 2));
    }

    @Test
    void badRecordsAreKeptByteForByteInANewFile() throws IOException {
        String bad = "{\"id\": tru}\n{\n  \"k\": 1,\n  \"k\": 2\n}\n\"\u00e9\"\n";
        Files.writeString(
                input, bad + "{\"id\":3}", StandardCharsets.ISO_8859_1, StandardOpenOption.APPEND);
        Path kept = directory.resolve("new/bad.json");

        Outcome outcome =
                run("ingest", input, lake, "--bad-records", kept, "--partition-by", "p=1");

        assertThat(outcome.succeeded()).contains("Wrote 4 rows", "Kept 3 bad records in " + kept);
        assertThat(outcome.err()).contains("line 4", "line 5", "line 9");
        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(ids(0, 4));
        assertThat(kept).content(StandardCharsets.ISO_8859_1).isEqualTo(bad);
        assertThat(kept.getParent().toFile().list()).containsExactly("bad.json");
        run("ingest", input, directory.resolve("other"), "--bad-records", kept)
                .failedWith("already exists");
    }

    @Test
    void aRunWithoutBadRecordsMakesNoFileForThem() {
        run("ingest", input, lake, "--bad-records", directory.resolve("bad.json")).succeeded();

        assertThat(values(lake)).containsExactlyInAnyOrderElementsOf(ids(0, 3));
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in.jsonl", "my lake");
    }

    @Test
    void oneLargeFileIsSharedAndABadRecordAtItsEndAddsNoFile() throws IOException {
        String padding = "x".repeat(1000);
        List<String> records =
                IntStream.range(0, 25_000)
                        .mapToObj(id -> "{\"id\":" + id + ",\"text\":\"" + padding + "\"}")
                        .toList();
        Files.write(input, records);
        run("ingest", input, lake, "-o", "parallelism.default=2").succeeded();
        assertThat(files(lake)).hasSize(2);
        assertThat(Set.copyOf(values(lake)).equals(Set.copyOf(records))).isTrue();

        Files.writeString(input, "{\"id\": tru}\n", StandardOpenOption.APPEND);
        run("ingest", input, lake, "--append", "-o", "parallelism.default=2")
                .failedWith("line 25001", input.toString(), "tru");
        assertThat(lake.toFile().list()).hasSize(2);
    }

    @Test
    void anEmptyInputGivesAnEmptyOutput() {
        assertThat(runWithInput("", "ingest", "-", lake).succeeded()).contains("Wrote 0 rows");
        assertThat(lake).isEmptyDirectory();
    }

    @Test
    void aTopLevelArrayIsOneRowAndTheWayToItsElementsIsShown() {
        assertThat(runWithInput("[{}, {}]", "ingest", "-", lake).succeeded())
                .contains("Wrote 1 row", "-o 'variant-json.records-path=$[*]'");
    }

    @Test
    void anArchiveThatIsCutShortIsNamed() throws IOException {
        Path archive = directory.resolve("cut.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(archive))) {
            Files.copy(input, out);
        }
        Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 20));

        run("ingest", archive, lake).failedWith("cut.gz: It is cut short.");
    }

    @Test
    void aBadRecordOnStandardInputNamesIt() {
        runWithInput("{}\n{\"a\":\033[2J}\n", "ingest", "-", lake)
                .failedWith("line 2 of standard input", "--bad-records FILE");
        assertThat(files(lake)).isEmpty();
    }

    @Test
    void anyPartitionValueStaysInsideTheOutputAndComesBack() throws IOException {
        List<String> keys = List.of("\"../up\"", "\"a=b:c%41\"", "\"x y\"", "\"end \"", "null");
        Files.write(input, keys.stream().map(key -> "{\"k\":" + key + "}").toList());

        run(
                        "ingest",
                        input,
                        lake,
                        "--partition-by",
                        "k=VARIANT_GET(v, '$.k', 'STRING')",
                        "--partition-by",
                        "same=1 = 1")
                .succeeded();

        assertThat(files(lake)).hasSize(keys.size());
        assertThat(
                        run("sql", "--table", "t=" + lake, "--json", "-e", "SELECT k, same FROM t")
                                .succeeded()
                                .lines())
                .containsExactlyInAnyOrderElementsOf(
                        keys.stream().map(key -> "{\"k\":" + key + ",\"same\":\"TRUE\"}").toList());
        assertThat(
                        run(
                                        "sql",
                                        "--table",
                                        "t=" + lake,
                                        "--json",
                                        "-e",
                                        "SELECT v FROM t WHERE k IS NULL")
                                .succeeded())
                .isEqualTo("{\"v\":{\"k\":null}}\n");
    }

    @Test
    void mistakesGetOneOrTwoPlainLines() throws IOException {
        run("ingest", input).failedWith("OUTPUT", "flink-variant ingest --help");
        run("ingets", input, lake).failedWith("Did you mean ingest?");
        run("ingest", directory.resolve("nowhere"), lake).failedWith("nowhere does not exist");
        run("ingest", Files.createDirectory(directory.resolve("empty")), lake)
                .failedWith("holds no files");
        run("ingest", input, input).failedWith("must be a directory");
        run("ingest", input, "unknown://lake").failedWith("No file system can open");
        run("ingest", input, lake, "-o", "compression=none").failedWith("'variant-parquet.'");
        run("ingest", input, lake, "-o", "variant-parquet.compresion=none")
                .failedWith("nearest known option is 'variant-parquet.compression'");
        run("ingest", input, lake, "-o", "variant-parquet.page-size=big").failedWith("page-size");
        run("ingest", input, lake, "-o", "parallelism.default=many").failedWith("parallelism");
        run("ingest", input, lake, "--partition-by", "_p=1").failedWith("cannot be named '_p'");
        run("ingest", input, lake, "--partition-by", "p=NO_SUCH(v)").failedWith("NO_SUCH");
        run("ingest", input, lake, "-o", "variant-json.error-column=e").failedWith("--bad-records");
        run("ingest", input, lake, "--bad-records", lake.resolve("bad")).failedWith("outside");
        run(
                        "ingest",
                        input,
                        lake,
                        "--bad-records",
                        directory.resolve("bad"),
                        "-o",
                        "variant-json.ignore-parse-errors=true")
                .failedWith("only one of the two");
        run("compact", input, lake, "--delete-source", "--retention", "3")
                .failedWith("retention", "needs a unit, as in 3d.");
        run("compact", input, lake, "--target-size", "256").failedWith("as in 256mb.");
        assertThat(lake).doesNotExist();
    }
}
