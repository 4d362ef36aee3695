package io.github.flinkvariant.internal.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.parquet.skip.DriftingRows;
import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.testing.LoopbackCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random queries over randomly shredded, drifting files, with pushdown on and off. */
class DifferentialTest {
    private static final int FILES = 12;
    private static final int ROWS_PER_FILE = 240;
    private static final int QUERIES_PER_JOB = 40;
    private static final int AGGREGATES_PER_JOB = 20;

    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();
    @TempDir static Path lake;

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

    @ParameterizedTest
    @CsvSource({"1, streaming", "2, streaming", "3, streaming", "4, batch", "5, batch", "6, batch"})
    void pushdownNeverChangesAnAnswer(long seed, String mode) throws Exception {
        RandomQueries random = new RandomQueries(seed);
        List<String> queries = new ArrayList<>();
        for (int i = 0; i < QUERIES_PER_JOB; i++) {
            queries.add(
                    "SELECT %d AS query, id, %s AS a, %s AS b FROM lake WHERE %s"
                            .formatted(i, random.text(), random.text(), random.condition(2)));
        }
        String job = String.join("\nUNION ALL ", queries);
        Session session = Session.open(mode).table("lake", DriftingRows.COLUMNS, lake);
        // Splitting the generated code would take longer than running it.
        session.tables().getConfig().set("table.generated-code.max-length", "100000");

        assertPushed(session, job, mode.equals("batch") ? "read-columns=" : "read-paths=");
        List<String> pushed = session.rows(job);
        List<String> whole = session.rows(job.replace("FROM lake", "FROM lake_whole"));

        int withRows = 0;
        for (int i = 0; i < QUERIES_PER_JOB; i++) {
            List<String> expected = rowsOf(i, whole);
            assertThat(rowsOf(i, pushed)).as(queries.get(i)).isEqualTo(expected);
            withRows += expected.isEmpty() ? 0 : 1;
        }
        assertThat(withRows).isGreaterThan(QUERIES_PER_JOB / 2);
    }

    /** The rows of such a scan share their values. */
    @Test
    void aStreamingScanOfOnePathKeepsItsValues() throws Exception {
        String job =
                Stream.of("$.s", "$.n", "$.o.x", "$.o.y", "$.l")
                        .map(
                                "SELECT '%s', id, VARIANT_TO_JSON(VARIANT_PICK(v, '%1$s')) FROM lake"
                                        ::formatted)
                        .collect(Collectors.joining(" UNION ALL "));
        Session session = Session.open("streaming").table("lake", DriftingRows.COLUMNS, lake);

        assertThat(session.paths(job)).containsExactly("$.s", "$.n", "$.o.x", "$.o.y", "$.l");
        assertThat(session.rows(job))
                .isEqualTo(session.rows(job.replace("FROM lake", "FROM lake_whole")));
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3})
    void aggregatesAndTopRowsInTheScanNeverChangeAnAnswer(long seed) throws Exception {
        List<String> queries = new RandomQueries(seed).summaries(AGGREGATES_PER_JOB);
        String job = String.join("\nUNION ALL ", queries);
        Session session = Session.open("batch").table("lake", DriftingRows.COLUMNS, lake);
        List<String> scans = session.scans(job);
        assertThat(scans)
                .filteredOn(scan -> scan.contains("[\"ROWS\"]"))
                .hasSizeGreaterThan(AGGREGATES_PER_JOB / 2);
        assertThat(scans)
                .anyMatch(scan -> scan.contains("expressions="))
                .anyMatch(scan -> scan.contains("read-top="));

        List<String> pushed = session.rows(job);
        List<String> whole = session.rows(job.replace("FROM lake", "FROM lake_whole"));
        for (int i = 0; i < AGGREGATES_PER_JOB; i++) {
            assertThat(rowsOf(i, pushed)).as(queries.get(i)).isEqualTo(rowsOf(i, whole));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            ["ROWS"] | 150 | SELECT FAIL_ONCE(TRY_VARIANT_GET(v, '$.n', 'INT')), COUNT(*), SUM(id), MIN(price) FROM lake WHERE id > 7 GROUP BY FAIL_ONCE(TRY_VARIANT_GET(v, '$.n', 'INT'))
            expressions= | 150 | SELECT FAIL_ONCE(TRY_VARIANT_GET(v, '$.n', 'INT')), SUM(id * price) FROM lake WHERE MOD(id, 7) > 0 GROUP BY FAIL_ONCE(TRY_VARIANT_GET(v, '$.n', 'INT'))
            read-top= | 30 | SELECT price, FAIL_ONCE(CAST(id AS INT)) AS n FROM lake ORDER BY price DESC, n LIMIT 25
            """)
    void aFailoverInMidScanCountsEachRowOnce(String pushdown, int calls, String query)
            throws Exception {
        Session session = Session.open("batch").table("lake", DriftingRows.COLUMNS, lake);
        session.tables().createTemporarySystemFunction("FAIL_ONCE", FailOnce.class);
        session.tables()
                .getConfig()
                .set("restart-strategy.type", "fixed-delay")
                .set("restart-strategy.fixed-delay.delay", "0 s");
        assertThat(session.scans(query)).singleElement().asString().contains(pushdown);

        FailOnce.CALLS_LEFT.set(calls);
        List<String> pushed = session.rows(query);

        assertThat(FailOnce.CALLS_LEFT).hasValueLessThan(-calls);
        assertThat(pushed).isEqualTo(session.rows(query.replace("FROM lake", "FROM lake_whole")));
    }

    /** Gives its argument, but for one failure. */
    public static final class FailOnce extends ScalarFunction {
        static final AtomicInteger CALLS_LEFT = new AtomicInteger();

        public Integer eval(Integer value) {
            if (CALLS_LEFT.decrementAndGet() == 0) {
                throw new IllegalStateException("A planned failure");
            }
            return value;
        }
    }

    /** Some random queries need the whole value, or have a condition that rules out no row. */
    private static void assertPushed(Session session, String job, String narrowing) {
        String plan = session.tables().explainSql(job);
        String scans = plan.substring(plan.indexOf("== Optimized Execution Plan =="));
        for (String option : List.of(narrowing, "read-filter=")) {
            assertThat(scans.lines().filter(line -> line.contains(option)).count())
                    .as("scans with " + option)
                    .isGreaterThan(QUERIES_PER_JOB / 2);
        }
    }

    private static List<String> rowsOf(int query, List<String> rows) {
        String prefix = query + " ";
        return rows.stream().filter(row -> row.startsWith(prefix)).toList();
    }
}
