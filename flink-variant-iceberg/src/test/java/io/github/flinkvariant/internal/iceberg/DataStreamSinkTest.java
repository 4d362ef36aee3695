package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.VariantIceberg;
import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.json.JsonToVariant;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DataStreamSinkTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @Test
    void commitsAStreamOfRows(@TempDir Path warehouse) throws Exception {
        Lake lake = new Lake(warehouse).run("CREATE TABLE events (v VARIANT)");
        VariantIceberg table =
                VariantIceberg.forTable(Map.of("warehouse", warehouse.toString()), "db.events");
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment();
        environment.setParallelism(2).enableCheckpointing(100);

        environment
                .fromSequence(1, 1000)
                .<RowData>map(
                        n ->
                                GenericRowData.of(
                                        FlinkVariants.wrap(
                                                new JsonToVariant().parse("{\"n\":" + n + "}"))),
                        InternalTypeInfo.of(table.rowType()))
                .sinkTo(table.option("branch", "audit").sink())
                .uid("events");
        environment.execute();

        assertThat(
                        lake.rows(
                                "SELECT COUNT(*), SUM(VARIANT_GET(v, '$.n', 'INT')) FROM events /*+ OPTIONS('branch' = 'audit') */"))
                .containsExactly("1000 500500");
        assertThat(lake.table("events").currentSnapshot()).isNull();
        assertThatThrownBy(() -> table.option("variant-parquet.page-sise", "1mb").sink())
                .hasMessageContaining("nearest known option");
    }

    @Test
    void filesKeepThePartitioningThatTheirJobWasPlannedWith(@TempDir Path warehouse)
            throws Exception {
        Lake lake =
                new Lake(warehouse)
                        .run(
                                "CREATE TABLE t (id BIGINT) WITH ('partitioning' = 'truncate(10, id)')");
        StreamExecutionEnvironment job = numbersInto(table(warehouse), Map.of());

        lake.run("ALTER TABLE t SET ('partitioning' = 'truncate(2, id)')");
        job.execute();

        assertThat(lake.rows("SELECT id FROM t WHERE id = 7")).containsExactly("7");
    }

    @Test
    void upsertsFailOnceThePartitioningHasChanged(@TempDir Path warehouse) {
        Lake lake =
                new Lake(warehouse)
                        .run(
                                "CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED) WITH ('partitioning' = 'truncate(10, id)')");
        StreamExecutionEnvironment job = numbersInto(table(warehouse), Map.of());

        lake.run("ALTER TABLE t SET ('partitioning' = 'truncate(2, id)')");

        assertThatThrownBy(job::execute).hasStackTraceContaining("has changed while the job ran");
    }

    @Test
    void aJobFailsIfIcebergWouldTakeItsCheckpointsForThoseOfAnEarlierJob(@TempDir Path warehouse) {
        String id = new JobID().toString();
        new Lake(warehouse)
                .run("CREATE TABLE t (id BIGINT)")
                .table("t")
                .newAppend()
                .set("flink.job-id", id)
                .set("flink.max-committed-checkpoint-id", "5")
                .commit();

        assertThatThrownBy(
                        numbersInto(table(warehouse), Map.of("$internal.pipeline.job-id", id))
                                ::execute)
                .hasStackTraceContaining("An earlier job with the id " + id);
    }

    @Test
    void checkpointsMayNotOverwriteEachOther(@TempDir Path warehouse) {
        new Lake(warehouse).run("CREATE TABLE t (id BIGINT)");
        StreamExecutionEnvironment job =
                numbersInto(
                        table(warehouse).option("overwrite-enabled", "true"),
                        Map.of("execution.checkpointing.interval", "1s"));

        assertThatThrownBy(job::execute).hasMessageContaining("needs the batch runtime mode");
    }

    private static VariantIceberg table(Path warehouse) {
        return VariantIceberg.forTable(Map.of("warehouse", warehouse.toString()), "db.t");
    }

    private static StreamExecutionEnvironment numbersInto(
            VariantIceberg table, Map<String, String> settings) {
        StreamExecutionEnvironment job =
                StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
        job.setParallelism(1)
                .fromSequence(0, 9)
                .<RowData>map(n -> GenericRowData.of(n), InternalTypeInfo.of(table.rowType()))
                .sinkTo(table.sink())
                .uid("t");
        return job;
    }
}
