package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;
    private Table table;
    private Snapshot first;

    @BeforeEach
    void create() throws IOException {
        lake = new Lake(warehouse).run("CREATE TABLE t (id INT)");
        table = lake.table("t");
        first = append(1, "main");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    SELECT id FROM t /*+ OPTIONS('as-of-timestamp' = '$millis') */ UNION ALL SELECT id FROM t | 1 1 2
                    SELECT id FROM $past UNION ALL SELECT id FROM t                                          | 1 1 2
                    SELECT p.id FROM $past AS p WHERE p.id > 0                                               | 1
                    SELECT id FROM t WHERE id IN (SELECT id FROM t) AND id NOT IN (SELECT id FROM $past)     | 2
                    SELECT t.id + p.id FROM t JOIN $past AS p ON t.id >= p.id                                | 2 3
                    SELECT id FROM t FOR SYSTEM_TIME AS OF CURRENT_TIMESTAMP + INTERVAL '1' HOUR             | 1 2
                    """)
    void aQueryReadsTheTableAtEachTimeThatItNames(String query, String ids) throws Exception {
        Thread.sleep(2);
        append(2, "main");
        ZoneId zone = ZoneId.of("Asia/Kolkata");
        lake.tables.getConfig().setLocalTimeZone(zone);
        long millis = first.timestampMillis();
        String past =
                "t FOR SYSTEM_TIME AS OF TIMESTAMP '%1$tF %1$tT.%1$tL'"
                        .formatted(Instant.ofEpochMilli(millis).atZone(zone));

        assertThat(lake.rows(query.replace("$past", past).replace("$millis", "" + millis)))
                .containsExactly(ids.split(" "));
    }

    @Test
    void aScanAtATimeTakesPushdownAndNeverFallsBackToThePresent() {
        lake.tables.getConfig().setLocalTimeZone(ZoneId.of("Asia/Kolkata"));
        String then = " FOR SYSTEM_TIME AS OF TIMESTAMP '2001-01-01 00:00:00' AS p WHERE id > 1";
        lake.run("CREATE TEMPORARY VIEW w AS SELECT * FROM t");

        assertThat(lake.tables.explainSql("SELECT * FROM t" + then)).contains("read-filter");
        assertThatThrownBy(() -> lake.rows("SELECT * FROM t" + then))
                .hasStackTraceContaining("Cannot find a snapshot older than");
        assertThatThrownBy(
                        () ->
                                lake.rows(
                                        "SELECT * FROM t FOR SYSTEM_TIME AS OF CURRENT_TIMESTAMP - INTERVAL '1' HOUR"))
                .hasStackTraceContaining("Cannot find a snapshot older than");
        assertThatThrownBy(() -> lake.rows("SELECT * FROM w" + then))
                .hasStackTraceContaining("cannot be given to a view");
    }

    @Test
    void hintsChooseATagABranchOrARangeOfSnapshots() throws IOException {
        table.manageSnapshots().createTag("one", first.snapshotId()).createBranch("side").commit();
        append(2, "main");
        append(3, "side");

        assertThat(lake.rows(select("'tag' = 'one'"))).containsExactly("1");
        assertThat(lake.rows(select("'branch' = 'side'"))).containsExactly("1", "3");
        assertThat(lake.rows(select("'start-snapshot-id' = '" + first.snapshotId() + "'")))
                .containsExactly("2");
    }

    @Test
    @Timeout(120)
    void aStreamingReadGivesAllRowsAndThenEachAppend() throws Exception {
        append(2, "main");
        Lake streaming = new Lake(warehouse, Map.of("execution.runtime-mode", "streaming"));
        String options = "'streaming' = 'true', 'monitor-interval' = '100ms'";

        try (CloseableIterator<Row> rows =
                streaming.tables.executeSql(select(options) + " WHERE id <> 3").collect()) {
            assertThat(List.of(Lake.text(rows.next()), Lake.text(rows.next())))
                    .containsExactlyInAnyOrder("1", "2");
            append(3, "main");
            append(4, "main");
            assertThat(Lake.text(rows.next())).isEqualTo("4");
        }
        assertThatThrownBy(() -> streaming.rows(select(options + ", 'branch' = 'side'")))
                .hasStackTraceContaining("needs the option 'start-snapshot-id'");
    }

    @Test
    @Timeout(120)
    void aStreamingReadFailsAtAnOverwriteUnlessToldToSkipIt() throws Exception {
        Lake streaming = new Lake(warehouse, Map.of("execution.runtime-mode", "streaming"));
        String options =
                "'streaming' = 'true', 'monitor-interval' = '100ms', 'start-snapshot-id' = '"
                        + first.snapshotId()
                        + "'";
        lake.run("INSERT OVERWRITE t VALUES (7)");
        table.refresh();
        append(8, "main");

        assertThatThrownBy(() -> streaming.rows(select(options)))
                .hasStackTraceContaining(
                        "overwrites rows, and a streaming read follows only appends");
        try (CloseableIterator<Row> rows =
                streaming
                        .tables
                        .executeSql(
                                select(options + ", 'streaming-skip-overwrite-snapshots' = 'true'")
                                        + " WHERE id > 1")
                        .collect()) {
            assertThat(Lake.text(rows.next())).isEqualTo("8");
        }
    }

    private static String select(String options) {
        return "SELECT id FROM t /*+ OPTIONS(" + options + ") */";
    }

    private Snapshot append(int id, String branch) throws IOException {
        table.newAppend()
                .appendFile(Lake.write(table, GenericRowData.of(id)))
                .toBranch(branch)
                .commit();
        return table.snapshot(branch);
    }
}
