package io.github.flinkvariant.internal.iceberg.sink;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.flink.sink.SinkUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Fails a job that has the id of an earlier one, and not its latest state. Iceberg would take its
 * checkpoints for those that the earlier job has committed, and drop their rows. An application
 * cluster with high availability gives each of its runs the same id.
 *
 * @param plannedSequence the branch's sequence number when the job was planned
 */
record JobIdGuard(TableLoader loader, String branch, long plannedSequence) implements Serializable {
    static JobIdGuard of(TableLoader loader, Table table, String branch) {
        Snapshot head = table.snapshot(branch);
        return new JobIdGuard(loader, branch, head == null ? -1 : head.sequenceNumber());
    }

    void check(CommitterInitContext context) throws IOException {
        if (plannedSequence <= 0 || context.getTaskInfo().getIndexOfThisSubtask() != 0) {
            return;
        }
        String job = context.getJobInfo().getJobId().toString();
        try (TableLoader tables = loader.clone()) {
            tables.open();
            Table table = tables.loadTable();
            long committed = committedBefore(table, job);
            if (committed > context.getRestoredCheckpointId().orElse(0)) {
                throw new SuppressRestartsException(
                        new IOException(
                                "An earlier job with the id %s has committed its checkpoint %d to %s, so Iceberg would drop this job's rows up to there. Restore that job's latest state, or use another job id, as by another 'high-availability.cluster-id'."
                                        .formatted(job, committed, table.name())));
            }
        }
    }

    private long committedBefore(Table table, String job) {
        Snapshot head = table.snapshot(branch);
        if (head != null) {
            for (Snapshot snapshot : SnapshotUtil.ancestorsOf(head.snapshotId(), table::snapshot)) {
                if (snapshot.sequenceNumber() <= plannedSequence
                        && snapshot.summary() != null
                        && job.equals(snapshot.summary().get(SinkUtil.FLINK_JOB_ID))) {
                    return PropertyUtil.propertyAsLong(
                            snapshot.summary(), SinkUtil.MAX_COMMITTED_CHECKPOINT_ID, 0);
                }
            }
        }
        return 0;
    }
}
