package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.VariantIceberg;
import io.github.flinkvariant.internal.iceberg.io.FlinkFileIO;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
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
        JobClient job = startInsert(lake, "t");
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
    void aMergeThatFailsOrHangsHoldsUpNoCheckpoint(@TempDir Path savepoints) throws Exception {
        Lake lake =
                new Lake(warehouse, STREAMING)
                        .run(
                                SOURCE.formatted(100_000),
                                "CREATE TABLE t (id INT) WITH ('compaction' = 'true', 'variant-compaction.scan-interval' = '200ms')",
                                "CREATE CATALOG faulty WITH ('type' = 'variant-iceberg', 'warehouse' = '%s', 'io-impl' = '%s')"
                                        .formatted(warehouse, FaultyMerges.class.getName()));
        lake.tables.getConfig().set("restart-strategy.type", "none");
        Table table = lake.table("t");
        JobClient job = startInsert(lake, "faulty.db.t");

        await(table, job, () -> FaultyMerges.ATTEMPTS.get() > 1);
        long commits = table.currentSnapshot().sequenceNumber();
        await(table, job, () -> table.currentSnapshot().sequenceNumber() > commits + 3);
        job.stopWithSavepoint(false, savepoints.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();

        assertThat(lake.files("t")).noneMatch(file -> file.location().contains("merged"));
    }

    @Test
    void aWatchOfItsOwnMergesWhatArrives() throws Exception {
        Table table = new Lake(warehouse).run("CREATE TABLE t (id INT)").table("t");
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment();
        VariantIceberg.forTable(Map.of("warehouse", warehouse.toString()), "db.t")
                .option("variant-compaction.watch", "true")
                .option("variant-compaction.scan-interval", "100ms")
                .addCompactionTo(environment.setParallelism(2));
        JobClient job = environment.executeAsync();

        for (int id = 0; id < 10; id++) {
            Compactions.append(table, id);
        }
        await(table, job, () -> Compactions.total(table, "data-files").equals("1"));
        job.cancel().get();

        assertThat(Lake.lineage(table, 0)).hasSize(10);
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

    /** Fails the first merge, and holds each later one until it is interrupted. */
    public static final class FaultyMerges implements FileIO {
        static final AtomicInteger ATTEMPTS = new AtomicInteger();
        private static final long serialVersionUID = 1L;

        private final FileIO files = new FlinkFileIO();

        @Override
        public OutputFile newOutputFile(String location) {
            if (!location.endsWith("merged.parquet")) {
                return files.newOutputFile(location);
            }
            boolean hangs = ATTEMPTS.incrementAndGet() > 1;
            while (hangs && !Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            throw new IllegalStateException("No space left on device");
        }

        @Override
        public InputFile newInputFile(String location) {
            return files.newInputFile(location);
        }

        @Override
        public void deleteFile(String location) {
            files.deleteFile(location);
        }

        @Override
        public Map<String, String> properties() {
            return Map.of();
        }
    }

    private static JobClient startInsert(Lake lake, String table) {
        return lake.tables
                .executeSql("INSERT INTO " + table + " SELECT * FROM numbers")
                .getJobClient()
                .orElseThrow();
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
