package io.github.flinkvariant.internal.planner;

import static io.github.flinkvariant.internal.parquet.skip.TableFiles.JSON_COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.cast.VariantCastException;
import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.testing.LoopbackCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Typed paths, exact filters and partial aggregates, where they could differ from Flink's own. */
class ColumnarScanTest {
    private static final String NUMBER = "VARIANT_GET(v, '$.n', 'BIGINT')";
    private static final String KIND = "VARIANT_GET(v, '$.kind', 'STRING')";

    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

    @TempDir Path lake;

    private Session session;

    @Test
    void aConversionFailsOnlyInARowThatTheQueryConverts() throws Exception {
        write(
                100,
                id ->
                        id == 70
                                ? "{\"kind\":\"text\",\"n\":\"x\"}"
                                : "{\"kind\":\"number\",\"n\":" + id + "}");

        assertSame(
                "SELECT SUM(CASE WHEN %s = 'number' THEN %s END) FROM lake".formatted(KIND, NUMBER),
                "SELECT SUM(%s) FROM lake WHERE UPPER(%s) = 'NUMBER'".formatted(NUMBER, KIND),
                "SELECT %s FROM lake WHERE MOD(id, 7) > 0".formatted(NUMBER));
        for (String query :
                List.of(
                        "SELECT MAX(%s) FROM lake",
                        "SELECT SUM(%s + id) FROM lake",
                        "SELECT %s AS n FROM lake ORDER BY n DESC LIMIT 1",
                        "SELECT id FROM lake WHERE %s IS NULL")) {
            assertThatThrownBy(() -> session.rows(query.formatted(NUMBER)))
                    .rootCause()
                    .isInstanceOf(VariantCastException.class)
                    .hasMessage("Cannot convert '\"x\"' at '$.n' to BIGINT");
        }
    }

    @Test
    void sumsOverflowAndKeepTheirScaleAsFlinksDo() throws Exception {
        write(
                100,
                id ->
                        "{\"n\":"
                                + (999_999_999_999_999_999L - id) * (id < 30 ? -1 : 1)
                                + ",\"i\":"
                                + (Integer.MAX_VALUE - id)
                                + "}");
        String query =
                "SELECT SUM(%s), AVG(%1$s), SUM(%s), AVG(%2$s), SUM(%s), AVG(%3$s) FROM lake"
                        .formatted(
                                NUMBER,
                                "VARIANT_GET(v, '$.n', 'DECIMAL(18, 0)')",
                                "VARIANT_GET(v, '$.i', 'INT')");

        assertAggregates(query);
        assertThat(session.rows(query))
                .isEqualTo(session.rows(whole(query)))
                .singleElement()
                .asString()
                .contains(" 39999999999999995880 ");
    }

    @Test
    void nanAndZerosKeepTheirPlaceAmongTheRows() throws Exception {
        List<String> values = List.of("NaN", "1", "-0.0", "0", "2", "NaN", "0", "-0.0", "NaN");
        write(
                values.size(),
                id -> "{\"kind\":\"" + id / 2 + "\",\"n\":\"" + values.get(id) + "\"}");
        String query =
                "SELECT %s, MIN(%s), MAX(%2$s) FROM lake GROUP BY %1$s"
                        .formatted(KIND, "VARIANT_GET(v, '$.n', 'DOUBLE')");

        assertAggregates(query);
        assertThat(session.rows(query)).isEqualTo(session.rows(whole(query)));
    }

    @Test
    void aFloatingSumAddsItsTermsInTheOrderOfTheRows() throws Exception {
        // The large term absorbs each later one, but would not absorb their sum.
        for (int file = 0; file < 3; file++) {
            String first = List.of("1e17", "-0.0", "3").get(file);
            TableFiles.write(
                    lake.resolve("file" + file),
                    JSON_COLUMNS,
                    Map.of(),
                    TableFiles.jsonRows(
                            50,
                            id ->
                                    "{\"kind\":\"%s\",\"n\":\"%s\",\"z\":\"-0.0\"}"
                                            .formatted(
                                                    id % 2 == 0 ? "a" : "A",
                                                    id == 0 ? first : "3")));
        }
        session = Session.open("batch").table("lake", JSON_COLUMNS, lake);
        String number = "VARIANT_GET(v, '$.n', 'DOUBLE')";
        String sums =
                "SELECT SUM(%s), SUM(%s), AVG(%2$s) FROM lake GROUP BY UPPER(%s)"
                        .formatted(number, "VARIANT_GET(v, '$.z', 'DOUBLE')", KIND);
        String interrupted = "SELECT SUM(%s), MAX(%1$s), AVG(%1$s) FROM lake".formatted(number);

        assertAggregates(sums);
        assertAggregates(interrupted);
        assertThat(session.rows(sums)).containsExactly("1.0E17 -0.0 0.0");
        assertSame(sums, interrupted);
    }

    @Test
    void scansThatDifferOnlyInAnExpressionStayApart() throws Exception {
        write(10, id -> "{\"n\":" + id + "}");
        String sum = "SELECT SUM(" + NUMBER + " * %d + id) FROM lake";

        assertThat(session.rows(sum.formatted(2) + " UNION ALL " + sum.formatted(3)))
                .containsExactly("135", "180");
    }

    @Test
    void anExpressionFailsOnlyInARowThatPassesTheFilter() throws Exception {
        write(100, id -> "{\"n\":" + id % 10 + "}");
        String quotients = "SELECT SUM(100 / " + NUMBER + ") FROM lake";

        assertSame(quotients + " WHERE MOD(id, 10) > 0", quotients + " WHERE id BETWEEN 1 AND 9");
        assertThatThrownBy(() -> session.rows(quotients))
                .rootCause()
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void moreGroupsThanFitInMemoryAreAllCounted() throws Exception {
        write(
                30_000,
                id -> "{\"kind\":\"" + "k".repeat(1000) + id % 20_000 + "\",\"n\":" + id + "}");
        String query =
                "SELECT c, COUNT(*), SUM(s) FROM (SELECT COUNT(*) AS c, SUM(%s) AS s FROM lake GROUP BY %s) GROUP BY c"
                        .formatted(NUMBER, KIND);

        assertAggregates(query);
        assertThat(session.rows(query)).containsExactly("1 10000 149995000", "2 10000 299990000");
    }

    @Test
    void roundedKeysGiveTheSameBuckets() throws Exception {
        // Berlin's clocks go back in the middle of these.
        write(
                500,
                id ->
                        "{\"n\":"
                                + (1_698_535_000_123L + id * 29_001L)
                                + ",\"at\":\""
                                + Instant.ofEpochMilli(1_698_535_000_123L + id * 29_001L)
                                + "\"}");
        List<String> queries =
                Stream.of(
                                "FLOOR(VARIANT_GET(v, '$.at', 'TIMESTAMP_LTZ(3)') TO HOUR)",
                                "HOUR(VARIANT_GET(v, '$.at', 'TIMESTAMP(6)'))",
                                "DATE_FORMAT(TO_TIMESTAMP_LTZ("
                                        + NUMBER
                                        + ", 3), 'yyyy-MM-dd HH:mm')",
                                "SUBSTR(VARIANT_GET(v, '$.at', 'STRING'), 12, 4)",
                                NUMBER + " - MOD(" + NUMBER + ", 900000)",
                                NUMBER + " / 700000")
                        .map(
                                "SELECT CAST(%s AS STRING) || ' ' || CAST(COUNT(*) AS STRING) FROM lake GROUP BY %1$s"
                                        ::formatted)
                        .toList();

        queries.forEach(
                query ->
                        assertThat(session.scans(query).get(0))
                                .as(query)
                                .containsPattern("\"SQL\",\\d+,\\d+]"));
        assertSame(queries.toArray(String[]::new));
    }

    @Test
    void theScanDecidesFiltersOnTextAndTime() throws Exception {
        Instant now = Instant.now();
        write(
                100,
                id ->
                        "{\"kind\":\"k"
                                + id
                                + "\",\"at\":\""
                                + now.minusSeconds(id * 3600L + 1800)
                                + "\"}");
        String at = "VARIANT_GET(v, '$.at', 'TIMESTAMP_LTZ(3)')";
        String query =
                "SELECT COUNT(*) FROM lake WHERE %s LIKE '%%1%%' AND %s > CURRENT_TIMESTAMP - INTERVAL '20' HOUR AND %2$s > TIMESTAMP '2020-01-01 00:00:00'"
                        .formatted(KIND, at);

        assertThat(session.scans(query).get(0)).contains("read-columns={\"c$0\":[\"ROWS\"]}");
        assertThat(session.rows(query)).containsExactly("11");
    }

    @Test
    void groupsMayBeByPartitionAndAScanMayBeSharedOrEmpty() throws Exception {
        for (String day : List.of("a", "b", "c")) {
            TableFiles.write(
                    lake.resolve("d=" + day + "/file"),
                    JSON_COLUMNS,
                    Map.of(),
                    TableFiles.jsonRows(10, id -> "{\"n\":" + id + "}"));
        }
        session =
                Session.open("batch")
                        .execute(
                                "CREATE TABLE lake (d STRING, id BIGINT, v VARIANT) PARTITIONED BY (d) WITH ('connector' = 'filesystem', 'format' = 'variant-parquet', 'path' = '"
                                        + lake
                                        + "')");
        String sums =
                "SELECT d, SUM(%s), MAX(id) FROM lake WHERE d <> 'b' GROUP BY d".formatted(NUMBER);
        String none = "SELECT 'none', COUNT(*), MIN(%s) FROM lake WHERE id > 99".formatted(NUMBER);

        assertAggregates(sums);
        assertThat(session.rows(String.join(" UNION ALL ", sums, sums, none)))
                .containsExactly("a 45 9", "a 45 9", "c 45 9", "c 45 9", "none 0 null");
    }

    @Test
    void explodingReadsOnlyTheFieldsInUse() throws Exception {
        List<String> lists =
                List.of(
                        "[{\"k\":1,\"x\":2},{\"x\":3},4,null]",
                        "{\"a\":{\"k\":5,\"x\":6},\"b\":7}",
                        "[]",
                        "8");
        write(200, id -> "{\"l\":" + lists.get(id % 10 < 4 ? id % 10 : 0) + "}");
        String query =
                "SELECT e.pos, e.`key`, VARIANT_GET(e.`value`, '$.k', 'INT') FROM lake LEFT JOIN LATERAL TABLE(VARIANT_EXPLODE(VARIANT_GET(v, '$.l'))) AS e ON TRUE";

        assertThat(session.paths(query)).containsExactly("$.l.*.k");
        assertSame(query);
    }

    @Test
    void aCompiledPlanKeepsItsFilter() throws Exception {
        write(10, id -> "{}");
        session.table("plain", "id BIGINT", lake)
                .execute("CREATE TABLE nowhere (n BIGINT) WITH ('connector' = 'blackhole')");

        assertThat(
                        session.tables()
                                .compilePlanSql(
                                        "INSERT INTO nowhere SELECT COUNT(*) FROM plain WHERE id > 7")
                                .asJsonString())
                .contains("where=[(id > 7)]")
                .doesNotContain("read-columns");
    }

    private void write(int rows, IntFunction<String> json) throws IOException {
        TableFiles.write(
                lake.resolve("file"), JSON_COLUMNS, Map.of(), TableFiles.jsonRows(rows, json));
        session = Session.open("batch").table("lake", JSON_COLUMNS, lake);
    }

    private void assertAggregates(String query) {
        assertThat(session.scans(query)).singleElement().asString().contains("[\"ROWS\"]");
    }

    private void assertSame(String... queries) throws Exception {
        String job = String.join(" UNION ALL ", queries);
        assertThat(session.rows(job)).isNotEmpty().isEqualTo(session.rows(whole(job)));
    }

    private static String whole(String query) {
        return query.replace("FROM lake", "FROM lake_whole");
    }
}
