package io.github.flinkvariant.internal.planner;

import static io.github.flinkvariant.internal.parquet.skip.TableFiles.JSON_COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.parquet.skip.DriftingRows;
import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.testing.LoopbackCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** VARIANT_EXPLODE inside a batch scan. */
class ExplodedScanTest {
    private static final String LINES =
            " FROM orders, LATERAL TABLE(VARIANT_EXPLODE(VARIANT_GET(v, '$.lines'))) AS e";
    private static final String SKU = "VARIANT_GET(e.`value`, '$.sku', 'STRING')";
    private static final int LONG_ARRAY = 5000;

    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

    @TempDir static Path directory;

    private final Session session =
            Session.open("batch")
                    .table("orders", JSON_COLUMNS, directory.resolve("orders"))
                    .table("lake", DriftingRows.COLUMNS, directory.resolve("lake"));

    @BeforeAll
    static void write() throws IOException {
        Path orders = Files.createDirectory(directory.resolve("orders"));
        TableFiles.write(
                orders.resolve("file"),
                JSON_COLUMNS,
                Map.of(
                        "page-size",
                        "1kb",
                        "fields.v.shredding-schema",
                        "ROW<lines ARRAY<ROW<sku STRING, n INT, tags ARRAY<STRING>>>>"),
                TableFiles.jsonRows(3000, id -> order(id == 7 ? LONG_ARRAY : id % 3)));
        TableFiles.write(
                orders.resolve("no-variant"),
                "id BIGINT",
                Map.of(),
                List.of(GenericRowData.of(-1L)));
        Path lake = Files.createDirectory(directory.resolve("lake"));
        DriftingRows rows = new DriftingRows(3);
        for (int i = 0; i < 12; i++) {
            TableFiles.write(
                    lake.resolve("file" + i), DriftingRows.COLUMNS, rows.layout(), rows.next(180));
        }
    }

    @Test
    void elementsAreFilteredAndAggregatedInTheScan() throws Exception {
        String query =
                "SELECT %s, COUNT(*), SUM(VARIANT_GET(e.`value`, '$.n', 'INT'))%s WHERE id < 6 AND %1$s LIKE 's%%' GROUP BY %1$s"
                        .formatted(SKU, LINES);

        assertThat(session.tables().explainSql(query).split("== Optimized Physical")[1])
                .doesNotContain("Correlate")
                .contains("[\"EXPLODE\",\"v\",\"$.lines\"", "[\"ROWS\"]", "read-filter=");
        assertThat(session.rows(query)).containsExactly("s0 4 0", "s1 2 2");
    }

    @Test
    void equalRowsAndArraysLongerThanABatchAreKept() throws Exception {
        String query =
                "SELECT id / 4, %s, VARIANT_GET(e.`value`, '$.tags[1]', 'STRING')%s"
                        .formatted(SKU, LINES);

        assertThat(session.scans(query)).singleElement().asString().contains("EXPLODE");
        assertThat(session.rows(query))
                .hasSize(2999 + LONG_ARRAY)
                .isEqualTo(session.rows(query.replace("orders", "orders_whole")));
        assertThat(session.rows("SELECT COUNT(*)" + LINES))
                .containsExactly("" + (2999 + LONG_ARRAY));
    }

    @Test
    void onlyAnElementThatTheQueryConvertsCanFailIt() throws Exception {
        String query = "SELECT SUM(VARIANT_GET(e.`value`, '$.n', 'TINYINT'))" + LINES;

        assertThat(session.rows(query + " WHERE e.pos < 3 AND id = 7")).containsExactly("3");
        assertThatThrownBy(() -> session.rows(query))
                .rootCause()
                .hasMessageContainingAll("128", "'$.n'", "TINYINT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT e.`value`" + LINES,
                "SELECT VARIANT_TYPE_OF(v), " + SKU + LINES,
                "SELECT 1" + LINES,
                "SELECT COUNT(*) FROM orders LEFT JOIN LATERAL TABLE(VARIANT_EXPLODE(VARIANT_GET(v, '$.lines'))) ON TRUE",
                "SELECT COUNT(*) FROM orders, LATERAL TABLE(VARIANT_EXPLODE(VARIANT_GET(v, '$.lines[*].sku')))"
            })
    void flinkExplodesWhatTheScanCannot(String query) {
        assertThat(session.scans(query)).singleElement().asString().doesNotContain("EXPLODE");
    }

    @ParameterizedTest
    @ValueSource(longs = 1)
    void noLayoutChangesAnAnswer(long seed) throws Exception {
        List<String> queries = new RandomExplodes(seed).queries(24);
        String job = String.join("\nUNION ALL ", queries);
        assertThat(session.scans(job))
                .filteredOn(scan -> scan.contains("EXPLODE"))
                .hasSizeGreaterThan(12);

        List<String> pushed = session.rows(job);
        List<String> whole = session.rows(job.replace("FROM lake", "FROM lake_whole"));

        assertThat(whole).hasSizeGreaterThan(1000);
        for (int i = 0; i < queries.size(); i++) {
            String prefix = i + " ";
            assertThat(pushed.stream().filter(row -> row.startsWith(prefix)).toList())
                    .as(queries.get(i))
                    .isEqualTo(whole.stream().filter(row -> row.startsWith(prefix)).toList());
        }
    }

    private static String order(int lines) {
        return IntStream.range(0, lines)
                .mapToObj(
                        line ->
                                "{\"sku\":\"s%d\",\"n\":%d,\"tags\":[\"a\",\"b%1$d\",\"c\"]}"
                                        .formatted(line % 2, line))
                .collect(Collectors.joining(",", "{\"lines\":[", "]}"));
    }
}
