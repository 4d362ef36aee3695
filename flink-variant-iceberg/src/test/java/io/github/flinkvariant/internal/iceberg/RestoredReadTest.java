package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.testutils.CommonTestUtils;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A streaming read that is stopped with a savepoint, and resumed from it. */
@Timeout(180)
class RestoredReadTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    /** Gains a permit for each row that a job has read. */
    private static final Semaphore READ = new Semaphore(0);

    private static volatile long pauseMillis;

    @TempDir Path warehouse;
    private MiniCluster cluster;
    private Lake lake;
    private Table table;

    @BeforeEach
    void create(@InjectMiniCluster MiniCluster running) {
        cluster = running;
        lake = new Lake(warehouse).run("CREATE TABLE t (id INT)", "CREATE TABLE copied (id INT)");
        table = lake.table("t");
        READ.drainPermits();
    }

    @Test
    void goesOnInTheMiddleOfAFileWithDeletes() throws Exception {
        append(0, 10_000);
        append(10_000, 20_000);
        lake.run("DELETE FROM t WHERE MOD(id, 3) = 0");
        pauseMillis = 10;
        JobClient job = copy(Map.of());
        READ.acquire();
        String savepoint = stop(job);
        assertThat(lake.rows("SELECT id FROM copied")).hasSizeBetween(1, 6000);

        append(20_000, 20_100);
        pauseMillis = 0;
        job = copy(Map.of("execution.state-recovery.path", savepoint, "parallelism.default", "2"));
        var expected = lake.rows("SELECT id FROM t WHERE id >= 10");
        READ.acquire(expected.size() - 1);
        stop(job);

        assertThat(lake.rows("SELECT id FROM copied")).isEqualTo(expected);
    }

    @Test
    void failsIfSnapshotsExpiredBeforeItReadThem() throws Exception {
        append(0, 20);
        JobClient job = copy(Map.of());
        READ.acquire();
        String savepoint = stop(job);

        append(20, 21);
        append(21, 22);
        table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        JobClient resumed =
                copy(
                        Map.of(
                                "execution.state-recovery.path",
                                savepoint,
                                "restart-strategy.type",
                                "none"));
        assertThatThrownBy(() -> resumed.getJobExecutionResult().get())
                .hasStackTraceContaining("does not reach back to where this read stands");
    }

    private JobClient copy(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("execution.runtime-mode", "streaming");
        all.put("execution.checkpointing.interval", "1h");
        Lake streaming = new Lake(warehouse, all);
        streaming.tables.createTemporarySystemFunction("PACED", Paced.class);
        return streaming
                .tables
                .executeSql(
                        "INSERT INTO copied SELECT PACED(id) FROM t /*+ OPTIONS('streaming' = 'true', 'monitor-interval' = '100ms') */ WHERE id >= 10")
                .getJobClient()
                .orElseThrow();
    }

    private String stop(JobClient job) throws Exception {
        // A savepoint is refused until the job's last task runs.
        CommonTestUtils.waitForAllTaskRunning(cluster, job.getJobID(), false);
        return job.stopWithSavepoint(
                        false, warehouse.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();
    }

    private void append(int from, int to) throws IOException {
        RowData[] rows =
                IntStream.range(from, to).mapToObj(GenericRowData::of).toArray(RowData[]::new);
        table.newAppend().appendFile(Lake.write(table, rows)).commit();
    }

    /** Counts rows, and slows a job down so that it can be stopped within a file. */
    public static final class Paced extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public Integer eval(Integer id) throws InterruptedException {
            READ.release();
            Thread.sleep(pauseMillis);
            return id;
        }
    }
}
