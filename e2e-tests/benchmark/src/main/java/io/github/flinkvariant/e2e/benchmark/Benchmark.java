package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.report.Chart;
import io.github.flinkvariant.e2e.report.Markdown;
import io.github.flinkvariant.e2e.report.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The benchmark's command line. */
@Command(
        name = "benchmark",
        description = "Measures flink-variant beside its peers, each in a process of its own.",
        sortOptions = false,
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    private static final String FIGURES = "<!-- The benchmark writes the rest of this page. -->\n";

    @Spec private CommandSpec command = CommandSpec.create();

    @Parameters(
            paramLabel = "DATA",
            description = "Generated shapes or files of JSON lines.",
            defaultValue = "social,checkouts,logs,traces,wiki,webhooks",
            split = ",")
    private List<String> data = List.of();

    @Option(
            names = "--suite",
            split = ",",
            paramLabel = "SUITE",
            defaultValue =
                    "size,ingest,queries,held_out,peers,json,kafka,iceberg,compaction,columns,formats",
            description = "The suites to run.")
    private List<Suite> suites = List.of();

    @Option(
            names = "--engine",
            split = ",",
            paramLabel = "ENGINE",
            defaultValue = "flink,spark,duckdb,iceberg,paimon",
            description = "The engines to measure.")
    private List<String> engines = List.of();

    @Option(
            names = "--query",
            paramLabel = "REGEX",
            description = "Run only the queries whose names contain a match.")
    private Pattern queryNames = Pattern.compile("");

    @Option(names = "--size", paramLabel = "MB", description = "The size of each data set.")
    private double megabytes = 60;

    @Option(
            names = "--query-time",
            paramLabel = "SECONDS",
            description = "About how long a query runs. This decides how many copies it reads.")
    private double querySeconds = 1;

    @Option(
            names = "--short-spark",
            description = "Let Spark query fewer copies than the others, to keep to that time.")
    private boolean shortSpark;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "The longest warm-up before a measurement.")
    private double warmUp = 1.5;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "The most that one job may take.")
    private int timeLimit = 120;

    @Option(
            names = "--directory",
            paramLabel = "DIR",
            description = "Where inputs, outputs and results are kept.")
    private Path directory =
            Path.of(System.getProperty("project.root", "."), "e2e-tests/benchmark/target/work");

    @Option(names = "--report-only", description = "Measure nothing, and show the saved results.")
    private boolean reportOnly;

    @Option(
            names = "--publish",
            paramLabel = "PAGE",
            description = "Write the tables into this Markdown page, and the chart beside it.")
    private @Nullable Path page;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    private boolean help;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(
                        (failure, line, arguments) -> {
                            line.getErr().println("benchmark: " + failure);
                            return 1;
                        });
    }

    @Override
    public Integer call() throws Exception {
        Path work = Files.createDirectories(directory).toRealPath();
        Results results = new Results(work.resolve("results.json"));
        boolean sound = reportOnly || measure(work, results);
        String tables = Markdown.of(results);
        command.commandLine().getOut().append(tables).flush();
        Files.writeString(work.resolve("results.md"), tables);
        Files.writeString(work.resolve("results.svg"), Chart.of(results));
        if (page != null) {
            publish(page, results);
        }
        return sound ? 0 : 1;
    }

    private boolean measure(Path work, Results results) throws Exception {
        List<Dataset> datasets = new ArrayList<>();
        for (String name : data) {
            datasets.add(Dataset.of(name, work, (long) (megabytes * 1e6)));
        }
        Stopwatch stopwatch =
                new Stopwatch(
                        Duration.ofMillis((long) (warmUp * 1000)), Duration.ofSeconds(timeLimit));
        QuerySuite.Options queries = new QuerySuite.Options(queryNames, querySeconds, shortSpark);
        try (Session session = new Session(work, engines, stopwatch, results)) {
            for (Suite suite : suites) {
                suite.run(session, datasets, queries);
            }
            return session.isSound();
        }
    }

    private static void publish(Path page, Results results) throws IOException {
        String method = Files.readString(page).split(FIGURES, -1)[0];
        String chart = page.getFileName().toString().replaceFirst("[.]md$", "") + ".svg";
        String machine =
                "Measured on %d cores (%s, %s) with Java %s."
                        .formatted(
                                Runtime.getRuntime().availableProcessors(),
                                System.getProperty("os.name"),
                                System.getProperty("os.arch"),
                                System.getProperty("java.version"));
        Files.writeString(page.resolveSibling(chart), Chart.of(results));
        String figures =
                "\n## Results\n\n"
                        + machine
                        + "\n\n![All ratios]("
                        + chart
                        + ")\n\n"
                        + Markdown.brief(results);
        Files.writeString(page, method + FIGURES + figures.stripTrailing() + "\n");
    }
}
