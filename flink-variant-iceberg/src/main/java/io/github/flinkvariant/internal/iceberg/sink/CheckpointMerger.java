package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.CommittableWithLineage;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.io.WriteResult;

/**
 * Goes before Iceberg's aggregator, which makes one commit of all that comes before a barrier.
 * After an aborted checkpoint, that is more than one result of a subtask.
 */
final class CheckpointMerger extends AbstractStreamOperator<CommittableMessage<WriteResult>>
        implements OneInputStreamOperator<
                CommittableMessage<WriteResult>, CommittableMessage<WriteResult>> {
    private static final long serialVersionUID = 1L;

    private final TableLoader loader;
    private final Table table;
    private final WriteSettings settings;

    /** Emptied before each barrier, so it is no state. */
    private final Map<Integer, List<WriteResult>> bySubtask = new HashMap<>();

    private long checkpointId;

    private CheckpointMerger(TableLoader loader, Table table, WriteSettings settings) {
        this.loader = loader.clone();
        this.table = table;
        this.settings = settings;
    }

    /** The results, one for each subtask and commit, as a stream for the aggregator. */
    static DataStream<CommittableMessage<WriteResult>> merge(
            DataStream<CommittableMessage<WriteResult>> results,
            TableLoader loader,
            Table table,
            WriteSettings settings) {
        DataStream<CommittableMessage<WriteResult>> merged =
                results.global()
                        .transform(
                                "Merge checkpoints",
                                results.getType(),
                                new CheckpointMerger(loader, table, settings))
                        .uid("merge-checkpoints")
                        .setParallelism(1)
                        .setMaxParallelism(1);
        return new DataStream<>(merged.getExecutionEnvironment(), merged.getTransformation()) {
            /**
             * Keeps the aggregator in the same task, where it cannot skip a barrier that this has
             * seen.
             */
            @Override
            public DataStream<CommittableMessage<WriteResult>> global() {
                return this;
            }
        };
    }

    @Override
    public void processElement(StreamRecord<CommittableMessage<WriteResult>> element) {
        if (element.getValue() instanceof CommittableWithLineage<WriteResult> result) {
            checkpointId = result.getCheckpointId();
            bySubtask
                    .computeIfAbsent(result.getSubtaskId(), unused -> new ArrayList<>())
                    .add(result.getCommittable());
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long barrier) throws IOException {
        finish();
    }

    @Override
    public void finish() throws IOException {
        if (!bySubtask.isEmpty() && table.spec().isPartitioned()) {
            loader.open();
            UpsertPlan.checkSamePartitioning(table, loader.loadTable());
        }
        for (Map.Entry<Integer, List<WriteResult>> subtask : bySubtask.entrySet()) {
            WriteResult merged = new MergedCheckpoints(table, settings).merge(subtask.getValue());
            output.collect(
                    new StreamRecord<>(
                            new CommittableWithLineage<>(merged, checkpointId, subtask.getKey())));
        }
        bySubtask.clear();
    }

    @Override
    public void close() throws Exception {
        loader.close();
        super.close();
    }
}
