package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.compaction.job.SinkCompaction;
import io.github.flinkvariant.internal.iceberg.expiry.SinkMarks;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.SupportsConcurrentExecutionAttempts;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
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
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.ResolvedSchema;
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

/**
 * Iceberg's sink with our writer in place of its own.
 *
 * @param <C> Iceberg's committable, whose class is not public
 */
public final class TableSink<C>
        implements Sink<RowData>,
                SupportsPreWriteTopology<RowData>,
                SupportsCommitter<C>,
                SupportsPreCommitTopology<WriteResult, C>,
                SupportsPostCommitTopology<C>,
                SupportsConcurrentExecutionAttempts {
    private static final long serialVersionUID = 1L;

    private final IcebergSink iceberg;
    private final Table table;
    private final WriteSettings settings;
    private final @Nullable PartitionData replaced;
    private final boolean upserts;
    private final @Nullable SinkCompaction compaction;

    /** Known only once the sink is part of a job. */
    private SpillDirectories spill = new SpillDirectories(List.of());

    private TableSink(
            IcebergSink iceberg,
            Table table,
            WriteSettings settings,
            @Nullable PartitionData replaced,
            boolean upserts,
            @Nullable SinkCompaction compaction) {
        this.iceberg = iceberg;
        this.table = SerializableTable.copyOf(table);
        this.settings = settings;
        this.replaced = replaced;
        this.upserts = upserts;
        this.compaction = compaction;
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
        WriteSettings settings = WriteSettings.of(table, rowType, options);
        FlinkWriteConf conf = new FlinkWriteConf(table, options, new Configuration());
        boolean upserts = UpsertPlan.upserts(table, options);
        if (upserts) {
            UpsertPlan.check(table, conf);
        }
        PartitionData replaced =
                conf.overwriteMode()
                        ? OverwritePlan.plan(table, conf.branch(), staticPartition)
                        : null;
        // The builder keeps the stream only for append(), which would add Iceberg's writer to it.
        IcebergSink.Builder builder =
                IcebergSink.forRowData(null)
                        .tableLoader(loader)
                        .table(table)
                        .setAll(options)
                        .resolvedSchema(resolved(rowType));
        IcebergSink iceberg =
                DynMethods.builder("build")
                        .hiddenImpl(IcebergSink.Builder.class)
                        .build(builder)
                        .invoke();
        return new TableSink<>(
                iceberg,
                table,
                settings,
                replaced,
                upserts,
                SinkCompaction.of(loader, table, options));
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) {
        TaskInfo task = context.getTaskInfo();
        return new TableSinkWriter(
                upserts
                        ? new Upserts(table, settings, spill, task)
                        : new Appends(table, settings, spill, task, replaced),
                new IcebergStreamWriterMetrics(context.metricGroup(), table.name()));
    }

    @Override
    public DataStream<RowData> addPreWriteTopology(DataStream<RowData> rows) {
        ReadableConfig job = rows.getExecutionEnvironment().getConfiguration();
        spill = SpillDirectories.of(job);
        if (upserts && job.get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH) {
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
                        upserts ? CheckpointMerger.merge(results, table, settings) : results);
    }

    @Override
    public Committer<C> createCommitter(CommitterInitContext context) throws IOException {
        return this.<SupportsCommitter<C>>iceberg().createCommitter(context);
    }

    @Override
    public SimpleVersionedSerializer<C> getCommittableSerializer() {
        return this.<SupportsCommitter<C>>iceberg().getCommittableSerializer();
    }

    @Override
    public void addPostCommitTopology(DataStream<CommittableMessage<C>> committed) {
        this.<SupportsPostCommitTopology<C>>iceberg().addPostCommitTopology(committed);
        SinkMarks.describeJob(iceberg, committed.getExecutionEnvironment());
        if (compaction != null) {
            compaction.addTo(committed);
        }
    }

    /** Iceberg's sink as one of its interfaces, which is the only way to name its committable. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> T iceberg() {
        return (T) iceberg;
    }

    private static ResolvedSchema resolved(RowType rowType) {
        return ResolvedSchema.physical(
                rowType.getFieldNames(),
                rowType.getChildren().stream().map(DataTypes::of).toList());
    }
}
