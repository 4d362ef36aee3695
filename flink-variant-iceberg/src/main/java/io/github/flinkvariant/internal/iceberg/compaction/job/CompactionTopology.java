package io.github.flinkvariant.internal.iceberg.compaction.job;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;

/** Adds the operators that compact a table to a job. */
public final class CompactionTopology {
    private CompactionTopology() {}

    /**
     * Makes the environment's job a compaction, which takes no checkpoints.
     *
     * @param options of these, only the compaction's and the Parquet writer's count
     */
    public static void addJob(
            StreamExecutionEnvironment environment,
            TableLoader loader,
            Table table,
            ReadableConfig options) {
        CompactionSettings settings =
                CompactionSettings.of(table, CompactionOptions.among(options).toMap());
        // The planner waits for the results of what it has sent, so both must run at once.
        environment.setRuntimeMode(RuntimeExecutionMode.STREAMING);
        environment.getCheckpointConfig().disableCheckpointing();
        // Without checkpoints, Flink would end a watch at its first failure.
        if (options.get(CompactionOptions.WATCH)
                && environment
                        .getConfiguration()
                        .getOptional(RestartStrategyOptions.RESTART_STRATEGY)
                        .isEmpty()) {
            environment.configure(
                    new Configuration()
                            .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay"));
        }
        PlanOperator.Mode mode =
                options.get(CompactionOptions.WATCH)
                        ? PlanOperator.Mode.WATCH
                        : PlanOperator.Mode.ONCE;
        add(environment.fromData(0).uid("start"), loader, settings, mode);
    }

    static <T> void add(
            DataStream<T> input,
            TableLoader loader,
            CompactionSettings settings,
            PlanOperator.Mode mode) {
        int parallelism = input.getExecutionEnvironment().getParallelism();
        input.transform(
                        "Plan compaction",
                        PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                        new PlanOperator<>(
                                loader.clone(), settings, mode, Math.max(1, parallelism)))
                .uid("compaction-plan")
                .forceNonParallel()
                .setBufferTimeout(0)
                .rebalance()
                .transform("Rewrite files", Types.VOID, new RewriteOperator())
                .uid("compaction-rewrite");
    }
}
