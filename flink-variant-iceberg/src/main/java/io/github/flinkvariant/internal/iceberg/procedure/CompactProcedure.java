package io.github.flinkvariant.internal.iceberg.procedure;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.compaction.CompactionMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.TableMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.job.CompactionTopology;
import java.util.List;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.ProcedureHint;
import org.apache.flink.table.procedure.ProcedureContext;
import org.apache.flink.table.procedures.Procedure;
import org.apache.flink.types.Row;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;

/** {@code CALL lake.sys.compact('db.events')}: runs a compaction job, and waits for it. */
public final class CompactProcedure implements Procedure {
    private static final List<String> RESULT =
            List.of(
                    CompactionMetrics.FILES_IN,
                    CompactionMetrics.BYTES_IN,
                    CompactionMetrics.FILES_OUT,
                    CompactionMetrics.BYTES_OUT,
                    TableMetrics.DELETE_FILES_REMOVED);

    private final Procedures catalog;

    CompactProcedure(Procedures catalog) {
        this.catalog = catalog;
    }

    @ProcedureHint(
            arguments = {
                @ArgumentHint(name = "table_name", type = @DataTypeHint("STRING")),
                @ArgumentHint(name = "sort_by", type = @DataTypeHint("STRING"), isOptional = true)
            },
            output =
                    @DataTypeHint(
                            "ROW<files_in BIGINT, bytes_in BIGINT, files_out BIGINT, bytes_out BIGINT, delete_files_removed BIGINT>"))
    public Row[] call(ProcedureContext context, @Nullable String table, @Nullable String sortBy)
            throws Exception {
        StreamExecutionEnvironment environment = JobEnvironment.of(context, catalog.session());
        Configuration options = CompactionOptions.among(environment.getConfiguration());
        options.set(CompactionOptions.WATCH, false);
        if (sortBy != null) {
            options.set(CompactionOptions.SORT_BY, sortBy);
        }
        try (TableLoader loader = catalog.open(table)) {
            CompactionTopology.addJob(environment, loader, loader.loadTable(), options);
        }
        JobClient job = environment.executeAsync("Compact " + table);
        try {
            JobExecutionResult result = job.getJobExecutionResult().get();
            return new Row[] {
                Row.of(RESULT.stream().map(result::<Long>getAccumulatorResult).toArray())
            };
        } catch (InterruptedException e) {
            job.cancel().handle((cancelled, endedAlready) -> e).join();
            throw e;
        }
    }
}
