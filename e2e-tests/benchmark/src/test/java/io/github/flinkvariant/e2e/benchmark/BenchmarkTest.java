package io.github.flinkvariant.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Chart;
import io.github.flinkvariant.e2e.report.Markdown;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Results;
import io.github.flinkvariant.e2e.report.Table;
import io.github.flinkvariant.e2e.shapes.Generator;
import io.github.flinkvariant.e2e.shapes.HeldOutShape;
import io.github.flinkvariant.e2e.shapes.Shape;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.OptionSpec;

class BenchmarkTest {
    private static final String FORGE_EVENT =
            "{\"type\":\"PushEvent\",\"payload\":{\"commits\":[{\"message\":\"a\"}]}}";

    @TempDir private Path directory;

    @Test
    void runsOnAUsersFileAndPublishesItsFigures() throws Exception {
        List<String> records =
                IntStream.range(0, 500)
                        .mapToObj(i -> "{\"id\":%d,\"kind\":\"k%d\"}".formatted(i, i % 7))
                        .toList();
        Path json =
                Files.writeString(
                        directory.resolve("it's mine.jsonl"),
                        "\uFEFF" + String.join("\r\n\r\n", records));
        Path page = Files.writeString(directory.resolve("page.md"), "# Method\n");
        String[] arguments = {
            json.toString(),
            "--suite=size,ingest,json",
            "--engine=duckdb",
            "--size=0.05",
            "--warm-up=0",
            "--directory=" + directory,
            "--publish=" + page
        };

        StringWriter printed = new StringWriter();
        assertThat(Benchmark.commandLine().setOut(new PrintWriter(printed)).execute(arguments))
                .isZero();
        assertThat(printed.toString()).startsWith("### Ingest");
        assertThat(page)
                .content()
                .startsWith("# Method\n")
                .contains(
                        "(page.svg)",
                        "### Ingest",
                        "### File size",
                        "### Whole values",
                        "| it_s_mine ")
                .doesNotContain("failed");
        assertThat(directory.resolve("page.svg")).content().startsWith("<svg");
    }

    @Test
    void anAnswerThatDiffersReplacesTheFigureAndFailsTheRun() throws Exception {
        Results results = new Results(directory.resolve("results.json"));
        try (Session session = session(results, Peer.DUCKDB)) {
            session.check(1, "question");
            session.measure(
                    new Cell(Table.QUERIES, "logs", "DuckDB"),
                    Peer.DUCKDB,
                    peer -> {
                        session.check(2, "question");
                        throw new AssertionError("The check passed");
                    });
            assertThat(session.isSound()).isFalse();
        }
        assertThat(Markdown.of(results)).contains("different answer");
    }

    @Test
    void aPeerThatChangesAValueKeepsItsFigureWithAMark() throws Exception {
        Path json =
                Files.writeString(
                        directory.resolve("long.jsonl"),
                        "{\"id\":1,\"share\":0.12345678901234567890123}\n");
        Path work = directory.resolve("work");
        String[] arguments = {
            json.toString(),
            "--suite=json",
            "--engine=duckdb",
            "--size=0.001",
            "--warm-up=0",
            "--directory=" + work
        };

        PrintWriter dropped = new PrintWriter(new StringWriter());
        assertThat(Benchmark.commandLine().setOut(dropped).execute(arguments)).isZero();
        assertThat(work.resolve("results.md"))
                .content()
                .containsSubsequence("### Whole values", "† Some values came back changed")
                .doesNotContain("different answer");
    }

    @Test
    void commonPathsAreInATenthOfTheRecordsAndKeepOneType() {
        List<String> records =
                new ArrayList<>(Collections.nCopies(19, "{\"a\":{\"id\":1},\"b\":1}"));
        records.add("{\"a\":null,\"b\":\"one\",\"rare\":1}");

        assertThat(CommonPaths.queries(records, 5)).map(Query::name).containsExactly("$.a.id");
    }

    @Test
    void everyQueryRunsInDuckDbAndTwoGiveOurAnswer() throws Exception {
        Path json = Files.writeString(directory.resolve("forge_events.jsonl"), FORGE_EVENT);
        Path work = directory.resolve("work");
        try (Session session =
                session(new Results(work.resolveSibling("results.json")), "duckdb", "flink")) {
            List<Query> queries = new ArrayList<>(Query.load("analytic"));
            queries.addAll(Query.load("held-out"));
            for (Query query : queries) {
                String name =
                        query.dataset().equals("forge_events") ? json.toString() : query.dataset();
                Dataset dataset = Dataset.of(name, work, 20_000);
                assertThatNoException()
                        .isThrownBy(
                                new Scan(session, dataset, DuckDb.TWO_PASSES).on(2, query)::run);
                if (query.name().matches("explode, group|aggregates")) {
                    assertThatNoException()
                            .isThrownBy(new Scan(session, dataset, Flink.BATCH).on(2, query)::run);
                }
            }
        }
    }

    @Test
    void theMeanIsGeometricAndFiguresEndAtTheDigitThatVaried() throws Exception {
        Results results = new Results(directory.resolve("results.json"));
        results.add(query("a", "flink-variant", 143.2, 0.1));
        results.add(query("a", "DuckDB", 17.9, 0));
        results.add(query("b", "flink-variant", 5, 0));
        results.add(query("b", "DuckDB", 10, 0));

        assertThat(Markdown.of(results))
                .containsSubsequence(" 140 ", " 17.9 ", "**8.0**", "Geometric mean", "**2.0**");

        results.add(Result.failed(new Cell(Table.QUERIES, "logs", "b", "flink-variant"), "failed"));
        assertThat(Markdown.of(results)).containsPattern("Geometric mean[ |]+\n");
    }

    @Test
    void aCostIsTheMedianRunAndNeverLessThanTheNoiseOfAnEmptyJob() {
        List<Cost> runs = List.of(new Cost(1, 5, 0), new Cost(1, 1, 0), new Cost(1, 2, 0));

        assertThat(Cost.median(runs)).isEqualTo(new Cost(1, 2, 0, 1));
        assertThat(new Cost(1, 9, 0).netOf(new Cost(0, 10, 0)).cpuSeconds()).isEqualTo(1);
    }

    @Test
    void workPastTheTimeLimitEndsItsPeer() {
        try (Peer peer = Peer.start(Peer.DUCKDB, List.of())) {
            Stopwatch stopwatch = new Stopwatch(Duration.ZERO, Duration.ZERO);
            assertThatThrownBy(() -> stopwatch.time(peer, 1, () -> Thread.sleep(1000)))
                    .isInstanceOf(TimeoutException.class);
            assertThatThrownBy(() -> peer.sql("SELECT 1")).hasMessageContaining("has ended");
        }
    }

    @Test
    void ratiosAreAgainstTheBestPeerThatFinishedAndSurviveARestart() throws Exception {
        Path file = directory.resolve("results.json");
        Results results = new Results(file);
        for (Table table : List.of(Table.INGEST, Table.SIZE)) {
            results.add(new Result(new Cell(table, "logs", "flink-variant"), 60, 0, "1 MB", null));
            results.add(new Result(new Cell(table, "logs", "Spark"), 15, 0, "1 MB", null));
            results.add(new Result(new Cell(table, "logs", "Paimon"), 20, 0, "1 MB", null));
            results.add(new Result(new Cell(table, "logs", "JSON strings"), 500, 0, "1 MB", null));
            results.add(Result.failed(new Cell(table, "logs", "DuckDB"), "out of memory"));
        }
        Results saved = new Results(file);
        assertThat(Markdown.of(saved))
                .containsSubsequence(
                        "Ingest", "out of memory", "**3.00**", "File size", "**0.250**");
        assertThat(Chart.of(saved))
                .containsSubsequence("÷ fastest peer", "logs: 3.00", "logs: 0.250");
    }

    @Test
    void theChartLabelsTheLowestOfSeveralRatiosBeyondItsAxis() throws Exception {
        Results results = new Results(directory.resolve("results.json"));
        for (int peer : List.of(20, 50, 1)) {
            String data = "set" + peer;
            results.add(
                    new Result(new Cell(Table.INGEST, data, "flink-variant"), 1, 0, "1 MB", null));
            results.add(new Result(new Cell(Table.INGEST, data, "Spark"), peer, 0, "1 MB", null));
        }
        assertThat(Chart.of(results)).contains(">0.0200</text>").doesNotContain(">0.0500</text>");
    }

    @ParameterizedTest
    @EnumSource(Shape.class)
    @EnumSource(HeldOutShape.class)
    void aSeedDecidesAShapesRecords(Generator shape) throws Exception {
        assertThat(generate(shape, 1))
                .isEqualTo(generate(shape, 1))
                .isNotEqualTo(generate(shape, 2));
    }

    @Test
    void theDocsListEveryOptionAndSuite() throws Exception {
        Path root = Path.of(System.getProperty("project.root"));
        String docs = Files.readString(root.resolve("docs/performance.md"));
        List<String> documented =
                Pattern.compile("(?m)^\\| `(--[a-z-]+)")
                        .matcher(Files.readString(root.resolve("CONTRIBUTING.md")))
                        .results()
                        .map(match -> match.group(1))
                        .toList();
        List<String> options =
                Benchmark.commandLine().getCommandSpec().options().stream()
                        .filter(option -> !option.usageHelp())
                        .map(OptionSpec::longestName)
                        .toList();
        assertThat(documented).isEqualTo(options);
        for (Suite suite : Suite.values()) {
            assertThat(docs).contains("| `" + suite.name().toLowerCase(Locale.ROOT) + "`");
        }
    }

    private String generate(Generator shape, long seed) throws Exception {
        Path file = directory.resolve("records.jsonl");
        shape.write(file, 20_000, seed);
        return Files.readString(file);
    }

    private static Result query(String name, String engine, double figure, double spread) {
        return new Result(
                new Cell(Table.QUERIES, "logs", name, engine), figure, spread, "1 MB", null);
    }

    private Session session(Results results, String... engines) {
        return new Session(
                directory,
                List.of(engines),
                new Stopwatch(Duration.ZERO, Duration.ofMinutes(1)),
                results);
    }
}
