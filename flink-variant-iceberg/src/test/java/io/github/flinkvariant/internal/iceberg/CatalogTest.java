package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;

    @BeforeEach
    void open() {
        lake = new Lake(warehouse.resolve("my lake?#%20"));
    }

    @Test
    void aNewTableIsOfVersion3AndShredded() {
        lake.run("CREATE TABLE t (v VARIANT) COMMENT 'all events'");

        assertThat(TableUtil.formatVersion(lake.table("t"))).isEqualTo(3);
        assertThat(lake.table("t").properties())
                .containsEntry("write.parquet.shred-variants", "true")
                .containsEntry("comment", "all events");
        assertThat(lake.table("t").name()).isEqualTo("lake.db.t");
        assertThat(warehouse.resolve("my lake?#%20/catalog.db")).exists();
    }

    @Test
    void sparksVectorizedReaderIsSwitchedOffOnceATableHasAShreddedColumn() {
        String key = "read.parquet.vectorization.enabled";
        lake.run("CREATE TABLE t (id INT)");
        assertThat(lake.table("t").properties()).doesNotContainKey(key);

        lake.run("ALTER TABLE t ADD v VARIANT");
        assertThat(lake.table("t").properties()).containsEntry(key, "false");
    }

    @Test
    void partitioningTakesTransformsAndSurvivesLike() {
        String partitioning = "`the region`, day(ts), bucket(16, id), truncate(2, r.name)";
        lake.run(
                "CREATE TABLE t (id BIGINT, `the region` STRING, ts TIMESTAMP_LTZ(6), r ROW<name STRING>) WITH ('partitioning' = '"
                        + partitioning
                        + "')",
                "CREATE TABLE copy_of_t LIKE t");

        assertThat(lake.table("copy_of_t").spec().fields())
                .extracting(field -> field.transform().toString())
                .containsExactly("identity", "day", "bucket[16]", "truncate[2]");
        assertThat(lake.rows("SHOW CREATE TABLE copy_of_t").get(0))
                .contains("'partitioning' = '" + partitioning + "'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            WITH ('partitioning' = 'week(ts)')                              | is not a column, year(c)
            WITH ('partitioning' = 'day(id)')                               | Invalid source type int
            WITH ('partitioning' = 'day(at)')                               | Cannot find source column: at
            WITH ('partitioning' = 'id ts')                                 | is not a column
            PARTITIONED BY (id) WITH ('partitioning' = 'day(ts)')           | either PARTITIONED BY or
            WITH ('variant-parquet.compresion' = 'zstd')                    | nearest known option
            WITH ('write.parquet.compression-codec' = 'brotli')             | is not supported
            WITH ('connector' = 'kafka')                                    | CREATE TEMPORARY TABLE
            WITH ('format-version' = '2')                                   | variant is not supported until v3
            WITH ('write.parquet.shred-variants' = 'false', 'variant-parquet.fields.v.bloom-filter-paths' = '$.a') | needs shredding
            """)
    void refusesADefinitionThatCannotWork(String clauses, String message) {
        assertThatThrownBy(
                        () ->
                                lake.run(
                                        "CREATE TABLE t (id INT, ts TIMESTAMP(6), v VARIANT) "
                                                + clauses))
                .hasStackTraceContaining(message);
        assertThat(lake.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void refusesAWarehouseElsewhereWithoutACatalogType() {
        assertThatThrownBy(
                        () ->
                                lake.run(
                                        "CREATE CATALOG c WITH ('type' = 'variant-iceberg', 'warehouse' = 'other://bucket/wh')"))
                .hasStackTraceContaining("Set 'catalog-type'");
    }

    @Test
    void optionsFollowARenamedColumn() {
        lake.run(
                "CREATE TABLE t (v VARIANT) WITH ('variant-parquet.fields.v.bloom-filter-paths' = '$.id')",
                "ALTER TABLE t RENAME v TO doc",
                "INSERT INTO t VALUES (PARSE_JSON('{\"id\": 1}'))");

        assertThat(lake.table("t").properties())
                .containsEntry("variant-parquet.fields.doc.bloom-filter-paths", "$.id");
        assertThatThrownBy(() -> lake.run("ALTER TABLE t RESET ('write.parquet.shred-variants')"))
                .hasStackTraceContaining("needs shredding");
    }

    @Test
    void partitioningCanChange() {
        lake.run(
                "CREATE TABLE t (id INT, s STRING) PARTITIONED BY (s)",
                "INSERT INTO t VALUES (1, 'a/b c%2F'), (2, CAST(NULL AS STRING))",
                "ALTER TABLE t SET ('partitioning' = 'bucket(4, id)')",
                "INSERT INTO t VALUES (3, 'a/b c%2F')");

        assertThat(lake.files("t")).extracting(DataFile::specId).containsExactlyInAnyOrder(0, 0, 1);
        assertThat(lake.rows("SELECT id FROM t WHERE s = 'a/b c%2F' OR s IS NULL"))
                .containsExactly("1", "2", "3");
        assertThatThrownBy(() -> lake.run("INSERT OVERWRITE t VALUES (1, 'a')"))
                .hasStackTraceContaining("earlier partitioning");
    }

    @Test
    void metadataTablesCanBeQueried() {
        lake.run("CREATE TABLE t (v VARIANT)", "INSERT INTO t VALUES (PARSE_JSON('{\"a\": 1}'))");

        assertThat(lake.rows("SELECT operation, summary['added-records'] FROM t$snapshots"))
                .containsExactly("append 1");
        assertThat(lake.rows("SELECT record_count FROM t$files WHERE content = 0"))
                .containsExactly("1");
    }
}
