package io.github.flinkvariant.internal.iceberg.compaction.job;

import io.github.flinkvariant.iceberg.TableCompactionOptions;
import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import java.io.Serializable;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;

/** The compaction that runs within a sink's job. */
public record SinkCompaction(TableLoader loader, CompactionSettings settings)
        implements Serializable {
    /** Null unless the table or the options, which override its properties, ask for it. */
    public static @Nullable SinkCompaction of(
            TableLoader loader, Table table, Map<String, String> options) {
        return CompactionSettings.merged(table, options).get(TableCompactionOptions.COMPACTION)
                ? new SinkCompaction(loader.clone(), CompactionSettings.of(table, options))
                : null;
    }

    /**
     * Compacts for as long as the stream of the sink's commits goes on. A batch job gets nothing.
     */
    public void addTo(DataStream<?> commits) {
        ReadableConfig job = commits.getExecutionEnvironment().getConfiguration();
        if (job.get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.BATCH) {
            CompactionTopology.add(commits.global(), loader, settings, PlanOperator.Mode.IN_SINK);
        }
    }
}
