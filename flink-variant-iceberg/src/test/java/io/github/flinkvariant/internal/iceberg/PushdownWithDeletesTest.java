package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.parquet.skip.DriftingRows;
import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.internal.planner.RandomExplodes;
import io.github.flinkvariant.internal.planner.RandomQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Random aggregates, top rows and explodes of a table with deletes, with pushdown on and off. */
class PushdownWithDeletesTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    @TempDir Path input;

    @Test
    void pushdownNeverChangesAnAnswer() throws IOException {
        TableFiles.write(
                input.resolve("file"),
                DriftingRows.COLUMNS,
                Map.of(),
                new DriftingRows(1).next(1500));
        Lake lake =
                new Lake(warehouse, Map.of("table.exec.resource.default-parallelism", "1"))
                        .run(
                                "CREATE TEMPORARY TABLE input (%s) WITH ('connector' = 'variant-files', 'path' = '%s')"
                                        .formatted(DriftingRows.COLUMNS, input),
                                "CREATE TABLE t (%s) WITH ('partitioning' = 'truncate(300, id)', 'write.parquet.row-group-size-bytes' = '8192')"
                                        .formatted(DriftingRows.COLUMNS),
                                "INSERT INTO t SELECT * FROM input",
                                "DELETE FROM t WHERE MOD(id, 3) = 0 AND id > 400");

        assertThat(lake.table("t").currentSnapshot().summary())
                .containsEntry("total-position-deletes", "366");
        compare(
                lake,
                new RandomQueries(7).summaries(16),
                "[\"ROWS\"]",
                "expressions=",
                "read-top=");
        compare(lake, new RandomExplodes(3).queries(8), "[\"EXPLODE\"");
    }

    private static void compare(Lake lake, List<String> queries, String... inPlan) {
        String job = String.join("\nUNION ALL ", queries);
        String pushed = job.replace("FROM lake", "FROM t");
        String whole =
                job.replace(
                        "FROM lake", "FROM t /*+ OPTIONS('variant-parquet.pushdown' = 'false') */");

        assertThat(lake.tables.explainSql(pushed)).contains(inPlan);
        assertThat(lake.tables.explainSql(whole)).doesNotContain("read-columns=");
        assertThat(lake.rows(pushed)).hasSizeGreaterThan(16).isEqualTo(lake.rows(whole));
    }
}
