package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StreamingCompactionTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    private static final Map<String, String> STREAMING =
            Map.of(
                    "execution.runtime-mode",
                    "streaming",
                    "execution.checkpointing.interval",
                    "100ms",
                    "parallelism.default",
                    "2");

    private static final String SOURCE =
            "CREATE TEMPORARY TABLE numbers (id INT) WITH ('connector' = 'datagen', 'rows-per-second' = '200', 'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '%d')";

    @TempDir Path warehouse;

    @Test
    void anInsertCompactsAndExpiresAndCanBeRestoredWithoutThat(@TempDir Path savepoints)
            throws Exception {
        Lake lake =
                new Lake(warehouse, STREAMING)
                        .run(
                                SOURCE.formatted(100_000),
                                "CREATE TABLE t (id INT) WITH ('compaction' = 'true', 'variant-compaction.scan-interval' = '200ms', 'variant-compaction.expire' = '2 s')");
        Table table = lake.table("t");
        JobClient job =
                lake.tables
                        .executeSql("INSERT INTO t SELECT * FROM numbers")
                        .getJobClient()
                        .orElseThrow();
        await(
                table,
                job,
                () ->
                        Long.parseLong(Compactions.total(table, "records")) > 1000
                                && lake.files("t").stream()
                                        .anyMatch(file -> file.location().contains("merged"))
                                && table.snapshots().iterator().next().parentId() != null);
        String savepoint =
                job.stopWithSavepoint(
                                false, savepoints.toUri().toString(), SavepointFormatType.CANONICAL)
                        .get();

        // The snapshot with the sink's last checkpoint is expired too.
        Lake batch =
                new Lake(warehouse)
                        .run(
                                "INSERT INTO t VALUES (0)",
                                "CALL lake.sys.compact('db.t')",
                                "CALL lake.sys.expire('db.t', '0 s')");
        long rows = Long.parseLong(Compactions.total(table, "records"));
        lake.tables.getConfig().set("execution.state-recovery.path", savepoint);
        job =
                lake.tables
                        .executeSql(
                                "INSERT INTO t /*+ OPTIONS('compaction' = 'false') */ SELECT * FROM numbers")
                        .getJobClient()
                        .orElseThrow();
        await(table, job, () -> Long.parseLong(Compactions.total(table, "records")) > rows);
        job.cancel().get();

        assertThat(batch.rows("SELECT id FROM t GROUP BY id HAVING COUNT(*) > 1")).isEmpty();
    }

    @Test
    void anInsertEndsWithItsInput() {
        new Lake(warehouse, STREAMING)
                .run(
                        "CREATE TABLE t (id INT) WITH ('compaction' = 'true')",
                        "INSERT INTO t VALUES (1), (2)");
        assertThat(new Lake(warehouse).rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void aBadOptionIsRefusedAtPlanning() {
        Lake lake =
                new Lake(warehouse, STREAMING)
                        .run(
                                "CREATE TABLE t (id INT) WITH ('compaction' = 'true', 'variant-compaction.sortby' = 'id')");
        assertThatThrownBy(() -> lake.run("INSERT INTO t VALUES (1)"))
                .hasStackTraceContaining("nearest known option is 'variant-compaction.sort-by'");
    }

    private static void await(Table table, JobClient job, BooleanSupplier condition)
            throws Exception {
        while (table.currentSnapshot() == null || !condition.getAsBoolean()) {
            assertThat(job.getJobExecutionResult().getNow(null)).isNull();
            Thread.sleep(200);
            table.refresh();
        }
    }
}
