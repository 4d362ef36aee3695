package io.github.flinkvariant.e2e.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.parquet.skip.DriftingRows;
import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.internal.planner.RandomExplodes;
import io.github.flinkvariant.internal.planner.RandomQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The planner step's random queries, with pushdown on and off, on each Flink that the step is not
 * compiled against. The planner is behind its loader here, as in a real installation.
 */
class PushdownOnOlderFlinkTest {
    private static final int FILES = 6;
    private static final int ROWS_PER_FILE = 120;
    private static final int QUERIES_PER_JOB = 40;
    private static final int SUMMARIES_PER_JOB = 12;
    private static final int EXPLODES_PER_JOB = 6;

    @TempDir static Path lake;
    @TempDir Path home;

    @BeforeAll
    static void writeFiles() throws IOException {
        DriftingRows rows = new DriftingRows(1);
        for (int i = 0; i < FILES; i++) {
            TableFiles.write(
                    lake.resolve("file" + i),
                    DriftingRows.COLUMNS,
                    rows.layout(),
                    rows.next(ROWS_PER_FILE));
        }
    }

    @ParameterizedTest(name = "Flink {0}")
    @CsvSource({"2.1, 1", "2.2, 3"})
    @Timeout(300)
    void queriesArePushedAndKeepTheirAnswers(String version, long seed) throws Exception {
        try (GatewaySession session =
                new GatewaySession(FlinkInstallation.crowded(version), home)) {
            session.run("LOAD MODULE variants");
            session.run("SET 'table.dml-sync' = 'true'");
            session.run("SET 'table.local-time-zone' = 'Europe/Berlin'");
            // Splitting the generated code would take longer than running it.
            session.run("SET 'table.generated-code.max-length' = '100000'");
            session.run(table("lake", true));
            session.run(table("lake_whole", false));

            compare(session, "streaming", new RandomQueries(seed));
            compare(session, "batch", new RandomQueries(seed + 1));
            compareSummaries(session, new RandomQueries(seed));
            compareExplodes(session, new RandomExplodes(seed));
        }
    }

    private void compare(GatewaySession session, String mode, RandomQueries random)
            throws Exception {
        List<String> queries =
                IntStream.range(0, QUERIES_PER_JOB)
                        .mapToObj(
                                i ->
                                        "SELECT %d AS query, id, %s AS a, %s AS b FROM lake WHERE %s"
                                                .formatted(
                                                        i,
                                                        random.text(),
                                                        random.text(),
                                                        random.condition(2)))
                        // Flink has subscripts on a VARIANT from 2.3 on.
                        .map(query -> query.replace("v['o']['x']", "VARIANT_GET(v, '$.o.x')"))
                        .toList();
        String job = String.join("\nUNION ALL ", queries);
        session.run("SET 'execution.runtime-mode' = '" + mode + "'");

        assertPushed(session.run("EXPLAIN " + job));
        List<String> pushed = rows(session, mode + "_pushed", job);
        List<String> whole =
                rows(session, mode + "_whole", job.replace("FROM lake", "FROM lake_whole"));

        int withRows = 0;
        for (int i = 0; i < QUERIES_PER_JOB; i++) {
            List<String> expected = rowsOf(i, whole);
            assertThat(rowsOf(i, pushed)).as(queries.get(i)).isEqualTo(expected);
            withRows += expected.isEmpty() ? 0 : 1;
        }
        assertThat(withRows).isGreaterThan(QUERIES_PER_JOB / 2);
    }

    /** One reader, as floating-point results depend on the order of the rows. */
    private void compareSummaries(GatewaySession session, RandomQueries random) throws Exception {
        String job =
                random.summaries(SUMMARIES_PER_JOB).stream()
                        .map(query -> query.replace("v['o']['x']", "VARIANT_GET(v, '$.o.x')"))
                        .collect(
                                Collectors.joining(
                                        "\nUNION ALL ",
                                        "SELECT query, CAST(NULL AS BIGINT), k, CONCAT_WS(' ', a, b, c) FROM (",
                                        ")"));
        // Flink 2.1 cannot compile one of its own aggregates unsplit, even without pushdown.
        session.run("RESET 'table.generated-code.max-length'");

        assertThat(session.run("EXPLAIN " + job)).contains("ROWS", "expressions=", "read-top=");
        assertThat(rows(session, "summaries_pushed", job))
                .hasSizeGreaterThan(SUMMARIES_PER_JOB)
                .containsExactlyInAnyOrderElementsOf(
                        rows(
                                session,
                                "summaries_whole",
                                job.replace("FROM lake", "FROM lake_whole")));
    }

    private void compareExplodes(GatewaySession session, RandomExplodes random) throws Exception {
        String job = String.join("\nUNION ALL ", random.queries(EXPLODES_PER_JOB));

        assertThat(session.run("EXPLAIN " + job)).containsPattern("read-columns=.*\"EXPLODE");
        assertThat(rows(session, "explodes_pushed", job).stream().sorted().toList())
                .hasSizeGreaterThan(EXPLODES_PER_JOB)
                .isEqualTo(
                        rows(session, "explodes_whole", job.replace("FROM lake", "FROM lake_whole"))
                                .stream()
                                .sorted()
                                .toList());
    }

    /** Some queries need the whole value, and some conditions cannot skip anything. */
    private static void assertPushed(String plans) {
        List<String> scans =
                plans.substring(
                                plans.indexOf("== Optimized Physical Plan =="),
                                plans.indexOf("== Optimized Execution Plan =="))
                        .lines()
                        .filter(line -> line.contains("TableSourceScan("))
                        .toList();
        assertThat(scans)
                .filteredOn(scan -> scan.contains("read-paths=") || scan.contains("read-columns="))
                .hasSizeGreaterThan(QUERIES_PER_JOB * 2 / 3);
        assertThat(scans)
                .filteredOn(scan -> scan.contains("read-filter="))
                .hasSizeGreaterThan(QUERIES_PER_JOB / 2);
    }

    /** The result as lines of Flink's own JSON format. */
    private List<String> rows(GatewaySession session, String name, String query) throws Exception {
        Path directory = home.resolve(name);
        session.run(
                """
                CREATE TABLE %s (query INT, id BIGINT, a STRING, b STRING)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'json')"""
                        .formatted(name, directory));
        session.run("INSERT INTO " + name + " " + query);
        List<String> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                rows.addAll(Files.readAllLines(file));
            }
        }
        return rows;
    }

    private static List<String> rowsOf(int query, List<String> rows) {
        return rows.stream()
                .filter(row -> row.startsWith("{\"query\":" + query + ","))
                .sorted()
                .toList();
    }

    private static String table(String name, boolean pushdown) {
        return """
                CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'path' = '%s',
                  'format' = 'variant-parquet', 'source.report-statistics' = 'NONE',
                  'variant-parquet.pushdown' = '%b')"""
                .formatted(name, DriftingRows.COLUMNS, lake, pushdown);
    }
}
