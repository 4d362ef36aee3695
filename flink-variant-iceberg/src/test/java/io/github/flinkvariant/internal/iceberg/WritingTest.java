package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.parquet.io.LocalInputFile;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.TypeUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;

    @BeforeEach
    void open() {
        lake = new Lake(warehouse);
    }

    @Test
    void everyTypeComesBackAndHasIcebergsLayoutAndBounds() throws IOException {
        lake.run(
                """
                CREATE TABLE t AS SELECT TRUE b, CAST(7 AS TINYINT) i, CAST(1.5 AS FLOAT) f, CAST(-1.25 AS DECIMAL(5, 2)) d5,
                  CAST(-1.25 AS DECIMAL(20, 2)) d20, DATE '2024-03-01' dt, TIME '12:00:00.123' tm,
                  TIMESTAMP '1969-12-31 23:59:59.999' ts3, CAST(TIMESTAMP '2024-03-01 00:00:00.123456789' AS TIMESTAMP_LTZ(9)) ts9,
                  'a string of more than 16 characters' s, x'0102' fx, ARRAY[1, 2] a, MAP['k', ROW(1)] m, PARSE_JSON('{"a": 1}') v
                """);

        assertThat(lake.rows("SELECT * FROM t"))
                .containsExactly(
                        "true 7 1.5 -1.25 -1.25 2024-03-01 12:00:00.123 1969-12-31T23:59:59.999 2024-03-01T00:00:00.123456789Z"
                                + " a string of more than 16 characters [1, 2] [1, 2] {k=+I[1]} {\"a\":1}");
        Schema schema = lake.table("t").schema();
        DataFile file = lake.files("t").get(0);
        SchemaNode stored = schemaOf(file);
        assertThat(stored.depthFirst().stream().flatMapToInt(node -> node.fieldId().stream()))
                .containsExactlyInAnyOrderElementsOf(
                        TypeUtil.indexById(schema.asStruct()).keySet());
        assertThat(stored.child("tm").type()).hasToString("TIME(6)");
        assertThat(stored.child("ts3").type()).hasToString("TIMESTAMP_LOCAL(6)");
        assertThat(stored.child("fx").type().length()).isEqualTo(2);
        assertThat(stored.child("d20").type().length())
                .isEqualTo(TypeUtil.decimalRequiredBytes(20));
        assertThat(
                        Stream.of("b", "i", "f", "d5", "d20", "tm", "ts3", "s")
                                .map(schema::findField)
                                .map(
                                        field ->
                                                Conversions.fromByteBuffer(
                                                                field.type(),
                                                                file.upperBounds()
                                                                        .get(field.fieldId()))
                                                        + ""))
                .containsExactly(
                        "true",
                        "7",
                        "1.5",
                        "-1.25",
                        "-1.25",
                        "43200123000",
                        "-1000",
                        "a string of morf");
        assertThat(file.splitOffsets()).containsExactly(4L);
        assertThat(file.fileSizeInBytes()).isEqualTo(Files.size(local(file)));
    }

    @Test
    void pathsHaveBoundsOnlyWhereTheyHoldForEveryValue() {
        lake.run(
                "CREATE TABLE t (v VARIANT) WITH ('variant-parquet.fields.v.shredding-schema' = 'ROW<n BIGINT, mixed BIGINT, o ROW<s STRING>>')",
                """
                INSERT INTO t SELECT PARSE_JSON(j) FROM (VALUES ('{"n": 3, "mixed": 1, "o": {"s": "x"}}'),
                  ('{"n": null, "mixed": "99", "o": {"s": "b"}}'), ('{"n": 300, "o": 5}')) AS records (j)""");

        DataFile file = lake.files("t").get(0);
        assertThat(bounds(file.lowerBounds().get(1)))
                .isEqualTo(Map.of("$['n']", 3L, "$['o']['s']", "b"));
        assertThat(bounds(file.upperBounds().get(1)))
                .isEqualTo(Map.of("$['n']", 300L, "$['o']['s']", "x"));
    }

    @Test
    void followsIcebergsPropertiesForSizeCodecAndShredding() throws IOException {
        lake.run(
                """
                CREATE TABLE t (id BIGINT, v VARIANT) WITH ('write.target-file-size-bytes' = '50000',
                  'write.parquet.compression-codec' = 'uncompressed', 'write.parquet.shred-variants' = 'false')""",
                "CREATE TEMPORARY TABLE numbers (n BIGINT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '10000', 'rows-per-second' = '10000000', 'number-of-rows' = '10000')",
                "INSERT INTO t SELECT n, PARSE_JSON('{\"a\": \"' || MD5(CAST(n AS STRING)) || '\"}') FROM numbers");

        List<DataFile> files = lake.files("t");
        assertThat(files.stream().mapToLong(DataFile::fileSizeInBytes).sum())
                .isGreaterThan(320_000);
        assertThat(files).allMatch(file -> file.fileSizeInBytes() < 75_000);
        assertThat(schemaOf(files.get(0)).child("v").children())
                .extracting(SchemaNode::name)
                .containsExactly("metadata", "value");
        assertThat(lake.rows("SELECT COUNT(*), SUM(id) FROM t")).containsExactly("10000 50005000");
    }

    @Test
    void overwriteReplacesThePartitionsThatItWritesOrNames() {
        lake.run(
                "CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p)",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')",
                "INSERT OVERWRITE t VALUES (4, 'a')",
                "INSERT OVERWRITE t PARTITION (p = 'b') SELECT id FROM t WHERE id > 9");

        assertThat(lake.rows("SELECT * FROM t")).containsExactly("3 c", "4 a");
    }

    @Test
    void overwriteWithNoRowsEmptiesJustThePartitionThatItNames() {
        String named = "'__HIVE_DEFAULT_PARTITION__'";
        lake.run(
                "CREATE TABLE t (id INT, p STRING, d DECIMAL(5, 2)) PARTITIONED BY (p, d)",
                "INSERT INTO t VALUES (1, " + named + ", 1.5), (2, CAST(NULL AS STRING), 1.5)",
                "INSERT OVERWRITE t PARTITION (p = "
                        + named
                        + ", d = 1.5) SELECT id FROM t WHERE FALSE");

        assertThat(lake.rows("SELECT id FROM t")).containsExactly("2");
    }

    @Test
    void overwriteWithNoRowsEmptiesATable() {
        lake.run(
                "CREATE TABLE t AS SELECT 1 id, PARSE_JSON('1') v",
                "INSERT OVERWRITE t SELECT * FROM t WHERE id > 9");

        assertThat(lake.rows("SELECT COUNT(*) FROM t")).containsExactly("0");
    }

    @Test
    void rowsOfManyPartitionsWaitForFewOpenFiles() throws IOException {
        lake.run(
                "CREATE TABLE t (p BIGINT, v VARIANT) PARTITIONED BY (p) WITH ('variant-parquet.writer-memory' = '1mb')",
                "CREATE TEMPORARY TABLE numbers (n BIGINT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '30000', 'rows-per-second' = '10000000', 'number-of-rows' = '30000')",
                "INSERT INTO t SELECT MOD(n, 200), PARSE_JSON('{\"n\": ' || CAST(n AS STRING) || ', \"s\": \"' || SHA256(CAST(n AS STRING)) || '\"}') FROM numbers");

        // With a file open for each partition, that memory would cut each into many row groups.
        assertThat(lake.files("t")).hasSize(200).allMatch(file -> file.splitOffsets().size() == 1);
        assertThat(
                        lake.rows(
                                "SELECT COUNT(*) FROM t WHERE MOD(VARIANT_GET(v, '$.n', 'BIGINT'), 200) = p"))
                .containsExactly("30000");
    }

    @Test
    void aFailedJobLeavesNoRowAndNoFile() throws IOException {
        lake.run("CREATE TABLE t (s STRING, n INT) WITH ('write.target-file-size-bytes' = '1')");

        assertThatThrownBy(
                        () ->
                                lake.run(
                                        "INSERT INTO t SELECT s, CAST(s AS INT) FROM (VALUES ('1'), ('2'), ('x')) AS v (s)"))
                .hasStackTraceContaining("NumberFormatException");
        assertThat(lake.table("t").currentSnapshot()).isNull();
        try (Stream<Path> files = Files.walk(warehouse)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".parquet"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            'write-format' = 'orc'                 | Cannot write ORC files
            'variant-parquet.page-size' = '1b'     | is not between
            'upsert-enabled' = 'true'              | no primary key
            """)
    void refusesWhilePlanning(String hint, String message) {
        lake.run("CREATE TABLE t (id INT)");

        assertThatThrownBy(
                        () ->
                                lake.tables.explainSql(
                                        "INSERT INTO t /*+ OPTIONS(" + hint + ") */ VALUES (1)"))
                .hasStackTraceContaining(message);
    }

    private static Map<String, Object> bounds(ByteBuffer bytes) {
        var object =
                org.apache.iceberg.variants.Variant.from(
                                bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN))
                        .value()
                        .asObject();
        Map<String, Object> bounds = new HashMap<>();
        object.fieldNames().forEach(path -> bounds.put(path, object.get(path).asPrimitive().get()));
        return bounds;
    }

    private static Path local(DataFile file) {
        return Path.of(file.location().substring("file://".length()));
    }

    private static SchemaNode schemaOf(DataFile file) throws IOException {
        try (ParquetFile parquet = ParquetFile.open(LocalInputFile.of(local(file)))) {
            return parquet.schema();
        }
    }
}
