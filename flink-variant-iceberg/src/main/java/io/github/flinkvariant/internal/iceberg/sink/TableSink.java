package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.ColumnState;
import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.compaction.job.SinkCompaction;
import io.github.flinkvariant.internal.iceberg.expiry.SinkMarks;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.SupportsConcurrentExecutionAttempts;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.SupportsWriterState;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.SupportsPostCommitTopology;
import org.apache.flink.streaming.api.connector.sink2.SupportsPreCommitTopology;
import org.apache.flink.streaming.api.connector.sink2.SupportsPreWriteTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.flink.FlinkWriteConf;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.flink.sink.EqualityFieldKeySelector;
import org.apache.iceberg.flink.sink.IcebergSink;
import org.apache.iceberg.flink.sink.IcebergStreamWriterMetrics;
import org.apache.iceberg.io.WriteResult;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Iceberg's sink with our writer in place of its own.
 *
 * @param <C> Iceberg's committable, whose class is not public
 */
public final class TableSink<C>
        implements Sink<RowData>,
                SupportsPreWriteTopology<RowData>,
                SupportsWriterState<RowData, ColumnState>,
                SupportsCommitter<C>,
                SupportsPreCommitTopology<WriteResult, C>,
                SupportsPostCommitTopology<C>,
                SupportsConcurrentExecutionAttempts {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(TableSink.class);

    private final IcebergSink iceberg;
    private final TableLoader loader;
    private final Table table;
    private final WriteSettings settings;
    private final @Nullable PartitionData replaced;
    private final boolean overwrites;
    private final boolean upserts;
    private final @Nullable SinkCompaction compaction;
    private final JobIdGuard jobIds;

    /** Known only once the sink is part of a job. */
    private SpillDirectories spill = new SpillDirectories(List.of());

    private TableSink(
            TableLoader loader,
            Table table,
            RowType rowType,
            Map<String, String> options,
            Map<String, String> staticPartition) {
        FlinkWriteConf conf = new FlinkWriteConf(table, options, new Configuration());
        this.loader = loader;
        this.settings = WriteSettings.of(table, rowType, options);
        this.table = SerializableTable.copyOf(table);
        this.upserts = UpsertPlan.upserts(table, options);
        if (upserts) {
            UpsertPlan.check(table, conf);
        }
        this.overwrites = conf.overwriteMode();
        this.replaced =
                overwrites ? OverwritePlan.plan(table, conf.branch(), staticPartition) : null;
        this.jobIds = JobIdGuard.of(loader, table, conf.branch());
        this.compaction = SinkCompaction.of(loader, table, options);

        // The builder keeps the stream only for append(), which would add Iceberg's writer to it.
        IcebergSink.Builder builder =
                IcebergSink.forRowData(null)
                        .tableLoader(PlannedSpec.loader(loader, table.spec().specId()))
                        .table(table)
                        .setAll(options)
                        .resolvedSchema(FlinkTypes.resolved(rowType));
        this.iceberg =
                DynMethods.builder("build")
                        .hiddenImpl(IcebergSink.Builder.class)
                        .build(builder)
                        .invoke();
    }

    /**
     * Throws a {@code ValidationException} for a table or an option that cannot work.
     *
     * @param options what overrides the table's properties, and Iceberg's write options for Flink
     * @param staticPartition the partition values that an overwrite names
     */
    public static Sink<RowData> of(
            TableLoader loader,
            Table table,
            RowType rowType,
            Map<String, String> options,
            Map<String, String> staticPartition) {
        return new TableSink<>(loader, table, rowType, options, staticPartition);
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) {
        return restoreWriter(context, List.of());
    }

    @Override
    public StatefulSinkWriter<RowData, ColumnState> restoreWriter(
            WriterInitContext context, Collection<ColumnState> state) {
        CheckpointFiles files = open(context.getTaskInfo());
        state.forEach(column -> column.restoreTo(files.schemas()));
        return new TableSinkWriter(
                files, new IcebergStreamWriterMetrics(context.metricGroup(), table.name()));
    }

    @Override
    public SimpleVersionedSerializer<ColumnState> getWriterStateSerializer() {
        return new ColumnState.Serializer();
    }

    CheckpointFiles open(TaskInfo task) {
        return upserts
                ? new Upserts(table, settings, spill, task)
                : new Appends(table, settings, spill, task, replaced);
    }

    @Override
    public DataStream<RowData> addPreWriteTopology(DataStream<RowData> rows) {
        ReadableConfig job = rows.getExecutionEnvironment().getConfiguration();
        spill = SpillDirectories.of(job);
        RuntimeExecutionMode mode = job.get(ExecutionOptions.RUNTIME_MODE);
        if (mode != RuntimeExecutionMode.BATCH) {
            checkCommits(rows);
        }
        if (upserts && mode != RuntimeExecutionMode.STREAMING) {
            // A batch job sorts a keyed stream, and its sort does not keep a key's rows in order.
            return rows.partitionCustom(
                    (hash, subtasks) -> Math.floorMod(hash, subtasks),
                    new EqualityFieldKeySelector(
                            settings.schema(),
                            settings.rowType(),
                            settings.schema().identifierFieldIds()));
        }
        return iceberg.addPreWriteTopology(rows);
    }

    @Override
    public SimpleVersionedSerializer<WriteResult> getWriteResultSerializer() {
        return iceberg.getWriteResultSerializer();
    }

    @Override
    public DataStream<CommittableMessage<C>> addPreCommitTopology(
            DataStream<CommittableMessage<WriteResult>> results) {
        return this.<SupportsPreCommitTopology<WriteResult, C>>iceberg()
                .addPreCommitTopology(
                        upserts
                                ? CheckpointMerger.merge(results, loader, table, settings)
                                : results);
    }

    @Override
    public Committer<C> createCommitter(CommitterInitContext context) throws IOException {
        jobIds.check(context);
        return this.<SupportsCommitter<C>>iceberg().createCommitter(context);
    }

    @Override
    public SimpleVersionedSerializer<C> getCommittableSerializer() {
        return this.<SupportsCommitter<C>>iceberg().getCommittableSerializer();
    }

    @Override
    public void addPostCommitTopology(DataStream<CommittableMessage<C>> committed) {
        this.<SupportsPostCommitTopology<C>>iceberg().addPostCommitTopology(committed);
        SinkMarks.describeJob(iceberg, committed);
        if (compaction != null) {
            compaction.addTo(committed);
        }
    }

    private void checkCommits(DataStream<RowData> rows) {
        boolean checkpoints =
                rows.getExecutionEnvironment().getCheckpointConfig().isCheckpointingEnabled();
        if (!checkpoints && SinkMarks.isEndless(rows)) {
            LOG.warn("Without checkpointing, rows reach {} only when the job ends", table.name());
        } else if (checkpoints && overwrites) {
            throw new ValidationException(
                    "An overwrite needs the batch runtime mode, or each checkpoint would replace the rows of the last");
        }
    }

    /** Iceberg's sink as one of its interfaces, which is the only way to name its committable. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> T iceberg() {
        return (T) iceberg;
    }
}
