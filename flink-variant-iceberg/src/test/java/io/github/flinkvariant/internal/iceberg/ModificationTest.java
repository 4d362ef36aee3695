package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.util.ContentFileUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModificationTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    private static final String USER = "VARIANT_GET(v, '$.user', 'INT')";

    @TempDir Path warehouse;
    private Lake lake;

    @BeforeEach
    void open() {
        lake = new Lake(warehouse, Map.of("parallelism.default", "2"));
    }

    @Test
    void deletesByAPathIntoOneVectorForEachFile() throws IOException {
        events("'partitioning' = 'bucket(2, id)'");
        String delete = "DELETE FROM t WHERE " + USER + " = 1";

        assertThat(lake.tables.explainSql(delete)).contains("read-filter", "read-paths=$.user");
        lake.run(delete, "DELETE FROM t WHERE MOD(" + USER + " + id, 5) = 2");

        assertThat(lake.rows("SELECT id FROM t")).containsExactly("0", "2", "3", "6", "8");
        for (FileScanTask task : lake.table("t").newScan().planFiles()) {
            assertThat(task.deletes()).hasSizeLessThan(2).allMatch(ContentFileUtil::isDV);
        }
        assertThat(lake.table("t").currentSnapshot().summary())
                .containsEntry("total-position-deletes", "4");
    }

    @Test
    void aStatementThatMatchesNothingCommitsNothingAndOneWithoutAConditionTakesAll() {
        events("");

        lake.run("DELETE FROM t WHERE " + USER + " = 9", "UPDATE t SET id = 1 WHERE FALSE");
        assertThat(lake.table("t").snapshots()).hasSize(1);
        lake.run("UPDATE t SET id = id + 10");
        assertThat(lake.rows("SELECT COUNT(*), MIN(id) FROM t")).containsExactly("9 10");
        lake.run("DELETE FROM t");
        assertThat(lake.rows("SELECT COUNT(*) FROM t")).containsExactly("0");
    }

    @Test
    void anUpdateKeepsEachRowsIdAndMayMoveItToAnotherPartition() throws IOException {
        events("'partitioning' = 'truncate(100, id)'");
        List<String> before = Lake.lineage(lake.table("t"), 0);

        lake.run(
                "UPDATE t SET id = id + 100, v = VARIANT_SET(v, '$.user', 7) WHERE "
                        + USER
                        + " = 1");

        assertThat(lake.rows("SELECT id, JSON_STRING(v) FROM t WHERE id >= 100"))
                .containsExactly(
                        "101 {\"n\":1,\"user\":7}",
                        "104 {\"n\":4,\"user\":7}",
                        "107 {\"n\":7,\"user\":7}");
        assertThat(Lake.lineage(lake.table("t"), 0))
                .containsExactlyInAnyOrderElementsOf(
                        before.stream()
                                .map(row -> row.replaceAll("^([147]) (.*) 1$", "10$1 $2 2"))
                                .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            DELETE FROM t WHERE id IN (SELECT id + 1 FROM t)                      | 0
            DELETE FROM t WHERE id > (SELECT MIN(id) + 1 FROM t)                  | 0 1
            DELETE FROM t a WHERE EXISTS (SELECT * FROM t b WHERE b.id = a.id + 3) | 6 7 8
            UPDATE t SET id = 0 WHERE id NOT IN (SELECT MAX(id) FROM t)           | 0 0 0 0 0 0 0 0 8
            """)
    void aConditionMayReadTheTableAgain(String statement, String left) {
        events("");

        assertThat(String.join(" ", lake.run(statement).rows("SELECT id FROM t"))).isEqualTo(left);
    }

    @Test
    void aTableOfVersion2GetsPositionDeletesWhichAnUpgradeFoldsIntoVectors() {
        lake.run(
                "CREATE TABLE t (id INT, s STRING) WITH ('format-version' = '2', 'sink.parallelism' = '1')",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')",
                "DELETE FROM t WHERE id = 1",
                "UPDATE t SET s = UPPER(s) WHERE id = 2");
        assertThat(lake.rows("SELECT * FROM t")).containsExactly("2 B", "3 c", "4 d");
        assertThat(lake.rows("SELECT file_format, record_count FROM t$delete_files"))
                .containsExactly("PARQUET 2");

        lake.run("ALTER TABLE t SET ('format-version' = '3')", "UPDATE t SET s = 'C' WHERE id = 3");
        assertThat(lake.rows("SELECT * FROM t")).containsExactly("2 B", "3 C", "4 d");
        assertThat(lake.rows("SELECT file_format, record_count FROM t$delete_files"))
                .containsExactly("PUFFIN 3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
"""
            (id INT) WITH ('format-version' = '1') | DELETE FROM t                              | 'format-version' of 2
            (id INT PRIMARY KEY NOT ENFORCED)      | UPDATE t SET id = 1                        | in the primary key
            (id INT)                               | DELETE FROM t$files                        | the metadata table
(id INT, _pos INT)                     | DELETE FROM t                              | Rename that column
            (id INT)                               | DELETE FROM t /*+ OPTIONS('tag' = 'a') */ | latest snapshot
            """)
    void refusesWhilePlanning(String table, String statement, String message) {
        lake.run("CREATE TABLE t " + table);

        assertThatThrownBy(() -> lake.tables.explainSql(statement))
                .hasStackTraceContaining(message);
    }

    @Test
    void partitionsOfNaNAndInfinityCanBeReadAndDeletedFrom() {
        lake.run(
                "CREATE TABLE t (d DOUBLE, id INT) PARTITIONED BY (d)",
                "INSERT INTO t SELECT CAST(s AS DOUBLE), id FROM (VALUES ('NaN', 1), ('NaN', 2), ('-Infinity', 3)) AS r (s, id)",
                "DELETE FROM t WHERE id = 1");

        assertThat(lake.rows("SELECT * FROM t")).containsExactly("-Infinity 3", "NaN 2");
    }

    /** Nine rows, of the users 0, 1 and 2 in turn. */
    private void events(String properties) {
        lake.run(
                "CREATE TABLE t (id INT, v VARIANT)"
                        + (properties.isEmpty() ? "" : " WITH (" + properties + ")"),
                """
                INSERT INTO t SELECT n, PARSE_JSON(JSON_OBJECT('n' VALUE n, 'user' VALUE MOD(n, 3)))
                FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8) AS numbers (n)""");
    }
}
