package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.VariantIceberg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.BasicTypeInfo;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    private static final String KEYED =
            "CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, step BIGINT)";
    private static final AtomicBoolean FAILED = new AtomicBoolean();

    @TempDir Path warehouse;
    private Lake lake;

    @BeforeEach
    void open() {
        lake = new Lake(warehouse);
    }

    @Test
    void anInsertReplacesTheRowsOfItsKeys() {
        lake.run(
                "CREATE TABLE t (v VARIANT, k STRING, b BYTES, PRIMARY KEY (k, b) NOT ENFORCED)",
                "INSERT INTO t SELECT PARSE_JSON(j), k, x'01' FROM (VALUES ('1', 'a'), ('2', 'b'), ('3', 'a')) AS r (j, k)",
                "INSERT INTO t VALUES (PARSE_JSON('4'), 'b', x'01')");
        assertThat(lake.rows("SELECT k, v FROM t")).containsExactly("a 3", "b 4");

        lake.run(
                "INSERT INTO t /*+ OPTIONS('upsert-enabled' = 'false') */ VALUES (PARSE_JSON('5'), 'c', x'01')");
        assertThat(lake.table("t").currentSnapshot().operation()).isEqualTo("append");
    }

    @Test
    void aFilteredDebeziumChangelogLeavesOnlyRowsThatPass() throws IOException {
        Path events =
                Files.writeString(
                        warehouse.resolve("events.json"),
                        """
                        {"op": "c", "after": {"id": 1, "ok": true}}
                        {"op": "c", "after": {"id": 2, "ok": true}}
                        {"op": "c", "after": {"id": 3, "ok": true}}
                        {"op": "u", "before": {"id": 1, "ok": true}, "after": {"id": 1, "ok": false}}
                        {"op": "u", "before": {"id": 2, "ok": true}, "after": {"id": 2, "ok": true, "new": 1}}
                        {"op": "d", "before": {"id": 3, "ok": true}}
                        """);

        new Lake(warehouse, Map.of("execution.runtime-mode", "streaming"))
                .run(
                        "CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v VARIANT)",
                        "CREATE TEMPORARY TABLE changes (id INT PRIMARY KEY NOT ENFORCED, v VARIANT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'debezium-variant-json', 'debezium-variant-json.fields.v.path' = '$')"
                                .formatted(events),
                        "INSERT INTO t SELECT * FROM changes WHERE VARIANT_GET(v, '$.ok', 'BOOLEAN')");

        assertThat(lake.rows("SELECT * FROM t"))
                .containsExactly("2 {\"id\":2,\"new\":1,\"ok\":true}");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aChangelogGivesTheModelsTableThroughCheckpointsAndAFailure(int version) throws Exception {
        lake.run(
                KEYED
                        + " WITH ('partitioning' = 'bucket(3, id)', 'format-version' = '"
                        + version
                        + "')");
        StreamExecutionEnvironment job =
                StreamExecutionEnvironment.getExecutionEnvironment(
                        Configuration.fromMap(
                                Map.of(
                                        "restart-strategy.type",
                                        "fixed-delay",
                                        "restart-strategy.fixed-delay.delay",
                                        "0s")));
        job.enableCheckpointing(50);
        FAILED.set(false);
        DataGeneratorSource<Long> steps =
                new DataGeneratorSource<>(
                        step -> step,
                        1000,
                        RateLimiterStrategy.perCheckpoint(250),
                        BasicTypeInfo.LONG_TYPE_INFO);

        upsert(
                job.fromSource(steps, WatermarkStrategy.noWatermarks(), "steps")
                        .setParallelism(1)
                        .filter(UpsertTest::failOnce)
                        .setParallelism(1),
                100);
        assertThat(job.getStreamGraph(false).getJobGraph().getVertices())
                .anyMatch(task -> task.getName().matches(".*Merge checkpoints.*aggregator.*"));
        job.execute();

        assertThat(FAILED).isTrue();
        assertThat(lake.table("t").snapshots()).hasSizeGreaterThan(2);
        assertThat(lake.rows("SELECT * FROM t")).isEqualTo(Changelog.model(1000, 100));
    }

    @Test
    void aBatchKeepsEachKeysOrderWhenItsRowsAndItsLogGoToTheDisk() throws Exception {
        lake.run(
                KEYED
                        + " WITH ('partitioning' = 'bucket(5, id)', 'variant-parquet.writer-memory' = '1mb')");
        StreamExecutionEnvironment job = StreamExecutionEnvironment.getExecutionEnvironment();
        job.setRuntimeMode(RuntimeExecutionMode.BATCH);

        upsert(job.fromSequence(0, 149_999).setParallelism(1), 20_000);
        job.execute();

        assertThat(lake.rows("SELECT * FROM t")).isEqualTo(Changelog.model(150_000, 20_000));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            'partitioning' = 'step'          | is partitioned by
            'partitioning' = 'bucket(2, id)' | files of an earlier partitioning
            """)
    void refusesATableWhoseOldRowsItWouldMiss(String property, String message) throws IOException {
        Table table = lake.run(KEYED).table("t");
        table.newAppend().appendFile(Lake.write(table, GenericRowData.of(1, 1L))).commit();
        lake.run("ALTER TABLE t SET (" + property + ")");

        assertThatThrownBy(() -> lake.tables.explainSql("INSERT INTO t VALUES (1, 2)"))
                .hasStackTraceContaining(message);
    }

    @Test
    void anUpdateAndACompactionMoveRowsToANewPartitioning() {
        lake.run(
                KEYED,
                "INSERT INTO t VALUES (1, 1), (2, 2)",
                "ALTER TABLE t SET ('partitioning' = 'bucket(3, id)')",
                "UPDATE t SET step = step",
                "CALL lake.sys.compact('db.t')",
                "INSERT INTO t VALUES (1, 3)");

        assertThat(lake.rows("SELECT * FROM t")).containsExactly("1 3", "2 2");
    }

    private void upsert(DataStream<Long> steps, int keys) {
        VariantIceberg table =
                VariantIceberg.forTable(Map.of("warehouse", warehouse.toString()), "db.t");
        steps.map(step -> Changelog.row(step, keys), InternalTypeInfo.of(table.rowType()))
                .setParallelism(1)
                .sinkTo(table.sink())
                .uid("t")
                .setParallelism(2);
    }

    private static boolean failOnce(long step) {
        if (step == 600 && !FAILED.getAndSet(true)) {
            throw new IllegalStateException("A planned failure");
        }
        return true;
    }
}
