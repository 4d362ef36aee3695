package io.github.flinkvariant.e2e.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary columns pass both ways between us and flink-parquet, with both jars in one process. */
class FlinkParquetTest {
    /** Each type, and a value of it. */
    private static final List<Map.Entry<String, String>> COLUMNS =
            List.of(
                    Map.entry("BOOLEAN", "TRUE"),
                    Map.entry("TINYINT", "-128"),
                    Map.entry("SMALLINT", "-300"),
                    Map.entry("INT", "2147483647"),
                    Map.entry("BIGINT", "-9000000000"),
                    Map.entry("FLOAT", "1.5"),
                    Map.entry("DOUBLE", "0.1"),
                    Map.entry("DECIMAL(5, 2)", "-123.45"),
                    Map.entry("DECIMAL(18, 3)", "-123456789012345.678"),
                    Map.entry("DECIMAL(38, 10)", "'-1234567890123456789012345678.0123456789'"),
                    Map.entry("STRING", "'größe 五'"),
                    Map.entry("BYTES", "x'00ff'"),
                    Map.entry("DATE", "DATE '1969-12-31'"),
                    Map.entry("TIME", "TIME '23:59:58'"),
                    Map.entry("TIMESTAMP(3)", "TIMESTAMP '1969-12-31 23:59:59.123'"),
                    Map.entry("TIMESTAMP(6)", "TIMESTAMP '2024-02-29 01:02:03.123456'"),
                    Map.entry("TIMESTAMP(9)", "TIMESTAMP '2024-02-29 01:02:03.123456789'"),
                    Map.entry("TIMESTAMP_LTZ(6)", "TIMESTAMP '2024-02-29 01:02:03.123456'"),
                    Map.entry("ARRAY<INT>", "ARRAY[1, CAST(NULL AS INT), 3]"),
                    Map.entry("ARRAY<ARRAY<STRING>>", "ARRAY[ARRAY['a', 'b'], ARRAY['c']]"),
                    Map.entry("MAP<STRING, BIGINT>", "MAP['k', 1]"),
                    Map.entry("ROW<a INT, b ARRAY<STRING>>", "ROW(1, ARRAY['x'])"));

    private static final String VALUES =
            "SELECT 1, %s UNION ALL SELECT 2, %s"
                    .formatted(
                            join(
                                    i ->
                                            "CAST(%s AS %s)"
                                                    .formatted(
                                                            COLUMNS.get(i).getValue(),
                                                            COLUMNS.get(i).getKey())),
                            join(i -> "CAST(NULL AS %s)".formatted(COLUMNS.get(i).getKey())));

    private static final String OURS = "'format' = 'variant-parquet'";
    private static final String THEIRS = "'format' = 'parquet', 'parquet.utc-timezone' = 'true'";

    private static Peer flink;
    private static List<List<String>> expected;

    @TempDir Path directory;

    @BeforeAll
    static void computeRows() {
        flink = Peer.shared(Peer.FLINK_PARQUET);
        expected = flink.sql(VALUES);
        assertThat(expected).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ", 'parquet.write.int64.timestamp' = 'true', 'parquet.timestamp.time.unit' = 'nanos'"
            })
    void weReadItsFilesWithEitherKindOfTimestamp(String timestamps) {
        flink.sql("INSERT INTO " + table(THEIRS + timestamps) + " " + VALUES);

        assertThat(flink.sql("SELECT * FROM " + table(OURS)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void itReadsOurFiles() {
        flink.sql("INSERT INTO " + table(OURS) + " " + VALUES);

        assertThat(flink.sql("SELECT * FROM " + table(THEIRS)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private String table(String format) {
        String name = "`" + UUID.randomUUID() + "`";
        flink.sql(
                "CREATE TABLE %s (id INT, %s) WITH ('connector' = 'filesystem', 'path' = %s, %s)"
                        .formatted(
                                name,
                                join(i -> "c" + i + " " + COLUMNS.get(i).getKey()),
                                Sql.literal(directory.toString()),
                                format));
        return name;
    }

    private static String join(IntFunction<String> column) {
        return IntStream.range(0, COLUMNS.size())
                .mapToObj(column)
                .collect(Collectors.joining(", "));
    }
}
