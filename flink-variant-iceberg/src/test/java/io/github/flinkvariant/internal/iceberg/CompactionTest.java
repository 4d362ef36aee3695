package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import io.github.flinkvariant.internal.iceberg.compaction.Compactor;
import io.github.flinkvariant.internal.iceberg.compaction.MergeTask;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;

    @BeforeEach
    void open() {
        lake = new Lake(warehouse, Map.of("parallelism.default", "2"));
    }

    @Test
    void eachPartitionBecomesOneFileInTheCurrentSchemaWithTheSameRowsAndLineage()
            throws IOException {
        lake.run(
                "CREATE TABLE t (id INT, v VARIANT, tags ARRAY<VARIANT>, gone STRING, wide INT, p STRING) PARTITIONED BY (p)",
                """
                INSERT INTO t SELECT id, JSON_TO_VARIANT(j), ARRAY[JSON_TO_VARIANT(j)], 'x', id, NULLIF(p, '')
                FROM (VALUES (1, '{"a":1}', 'one'), (2, '7', 'one'), (3, '[]', '')) AS r (id, j, p)""",
                "ALTER TABLE t DROP gone",
                "ALTER TABLE t RENAME v TO w",
                "ALTER TABLE t MODIFY wide BIGINT",
                "ALTER TABLE t ADD added DATE",
                """
                INSERT INTO t SELECT id, JSON_TO_VARIANT(NULLIF(j, '')), ARRAY[JSON_TO_VARIANT('1')], id, NULLIF(p, ''), DATE '2024-03-01'
                FROM (VALUES (4, '{"a":"b"}', 'one'), (5, '', ''), (6, '1', 'all deleted')) AS r (id, j, p)""",
                "DELETE FROM t WHERE id IN (2, 6)");
        String query =
                "SELECT id, VARIANT_TO_JSON(w), VARIANT_TO_JSON(tags[1]), wide, p, added FROM t";
        List<String> rows = lake.rows(query);
        List<String> lineage = Lake.lineage(lake.table("t"), 0);

        assertThat(lake.rows("CALL lake.sys.compact('db.t')"))
                .singleElement()
                .asString()
                .matches("[45] \\d+ 2 \\d+ [12]");

        assertThat(lake.files("t")).extracting(DataFile::recordCount).containsExactly(2L, 2L);
        assertThat(Compactions.total(lake.table("t"), "delete-files")).isEqualTo("0");
        assertThat(lake.rows(query)).hasSize(4).isEqualTo(rows);
        assertThat(Lake.lineage(lake.table("t"), 0)).isEqualTo(lineage);
        assertThat(lake.rows("CALL lake.sys.compact('db.t')")).containsExactly("0 0 0 0 0");
    }

    @Test
    void shreddingComesFromAllRowsAndASortIsDoneOnce() throws IOException {
        Table table =
                lake.run(
                                "CREATE TABLE t (v VARIANT) WITH ('variant-parquet.shredding.sample-rows' = '256')")
                        .table("t");
        JsonToVariant json = new JsonToVariant();
        for (String key : List.of("early", "late")) {
            RowData[] rows = new RowData[2000];
            Arrays.setAll(
                    rows,
                    i ->
                            GenericRowData.of(
                                    FlinkVariants.wrap(
                                            json.parse(
                                                    "{\"id\":%d,\"%s\":1}"
                                                            .formatted(i * 7 % 2000, key)))));
            table.newAppend().appendFile(Lake.write(table, rows)).commit();
        }
        lake.run("CALL lake.sys.compact('db.t')");
        try (ParquetFile file =
                ParquetFile.open(
                        FlinkInputFile.of(
                                new org.apache.flink.core.fs.Path(
                                        lake.files("t").get(0).location())))) {
            assertThat(file.columns())
                    .extracting(SchemaNode::path)
                    .contains("v.typed_value.early.typed_value", "v.typed_value.late.typed_value");
        }

        String sort = "CALL lake.sys.compact(table_name => 'db.t', sort_by => '$.id')";
        assertThat(lake.rows(sort).get(0)).startsWith("1 ");
        List<Integer> ids = new ArrayList<>();
        lake.tables
                .executeSql("SELECT VARIANT_GET(v, '$.id', 'INT') FROM t")
                .collect()
                .forEachRemaining(row -> ids.add(row.getFieldAs(0)));
        assertThat(ids).hasSize(4000).isSorted();
        assertThat(lake.rows(sort)).containsExactly("0 0 0 0 0");
    }

    @Test
    void aDamagedFileStaysAndTheOthersAreMerged() throws IOException {
        Table table = lake.run("CREATE TABLE t (id INT)").table("t");
        Compactions.append(table, 1);
        String damaged = lake.files("t").get(0).location();
        Compactions.append(table, 2);
        Compactions.append(table, 3);
        Files.writeString(Path.of(URI.create(damaged)), "no Parquet");

        assertThatThrownBy(() -> lake.run("CALL lake.sys.compact('db.t')"))
                .rootCause()
                .hasMessageContainingAll("left in place", damaged);
        assertThat(lake.files("t"))
                .extracting(DataFile::recordCount)
                .containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void theManualHasEachOptionAndItsStatementsRun() {
        Manual page = Manual.read("docs/iceberg-maintenance.md");
        assertThat(page.tableRows())
                .extracting(row -> CompactionOptions.PREFIX + row.get(0))
                .containsExactlyElementsOf(
                        CompactionSettings.OPTIONS.stream().map(ConfigOption::key).toList());

        lake.run(
                "CREATE TABLE events (v VARIANT)",
                "INSERT INTO events SELECT JSON_TO_VARIANT('{\"id\":1}')");
        page.sqlStatements().forEach(lake::run);
        assertThat(lake.files("events"))
                .singleElement()
                .matches(file -> file.location().contains("-by-"));
    }

    @Test
    void mistakesAreNamed() {
        lake.run("CREATE TABLE t (id INT)");
        Map.of(
                        "compact('t')", "DATABASE.TABLE",
                        "compact('db.none')", "db.none",
                        "compact('db.t', 'di')", "one of the columns [id]",
                        "compact('db.t$files')", "metadata table",
                        "expire('db.t', '7')", "needs a unit",
                        "expire('db.t', 'soon')", "soon")
                .forEach(
                        (call, message) ->
                                assertThatThrownBy(() -> lake.run("CALL lake.sys." + call))
                                        .hasStackTraceContaining(message));
        assertThat(lake.rows("SHOW PROCEDURES IN lake.sys")).containsExactly("compact", "expire");
    }

    @Test
    void aWatchKeepsFewFilesAndRewritesARowOnceForEachTier() throws Exception {
        Table table = lake.run("CREATE TABLE t (id INT)").table("t");
        AtomicLong rewritten = new AtomicLong();
        Consumer<List<MergeTask>> count =
                tasks ->
                        tasks.forEach(
                                task ->
                                        task.inputs()
                                                .forEach(
                                                        input ->
                                                                rewritten.addAndGet(
                                                                        input.file()
                                                                                .recordCount())));
        Compactor watch = Compactions.of(table, Map.of(), count);
        for (int batch = 0; batch < 23; batch++) {
            AppendFiles append = table.newAppend();
            for (int i = 0; i < 5; i++) {
                append.appendFile(Lake.write(table, GenericRowData.of(i)));
            }
            append.commit();
            watch.compactDue();
            assertThat(Integer.parseInt(Compactions.total(table, "data-files"))).isLessThan(20);
        }
        // 110 rows went into files of 10, and 100 of those into one.
        assertThat(rewritten).hasValue(210);

        Compactions.of(table, Map.of("variant-compaction.max-wait", "0"), count).compactDue();
        assertThat(lake.files("t"))
                .extracting(DataFile::recordCount)
                .containsExactlyInAnyOrder(100L, 15L);
    }
}
