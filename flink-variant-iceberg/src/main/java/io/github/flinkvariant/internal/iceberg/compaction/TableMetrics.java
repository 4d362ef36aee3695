package io.github.flinkvariant.internal.iceberg.compaction;

import io.github.flinkvariant.internal.compaction.CompactionMetrics;
import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;
import org.apache.iceberg.FileScanTask;

/** The directory job's metrics, and two that only a table has. */
public final class TableMetrics {
    public static final String DELETE_FILES_REMOVED = "compactionDeleteFilesRemoved";
    public static final String SNAPSHOTS_EXPIRED = "compactionSnapshotsExpired";

    final CompactionMetrics files;
    private final Counter deleteFiles;
    private final Counter snapshots;

    public TableMetrics(MetricGroup group) {
        this.files = new CompactionMetrics(group);
        this.deleteFiles = group.counter(DELETE_FILES_REMOVED, new ThreadSafeSimpleCounter());
        this.snapshots = group.counter(SNAPSHOTS_EXPIRED, new ThreadSafeSimpleCounter());
    }

    /** What has been committed, by the metric's name. */
    public Map<String, Long> totals() {
        Map<String, Long> totals = new HashMap<>(files.totals());
        totals.put(DELETE_FILES_REMOVED, deleteFiles.getCount());
        return totals;
    }

    void committed(RoundCommit.Committed commit) {
        for (RoundCommit.Merge merge : commit.merges()) {
            long bytes = merge.inputs().stream().mapToLong(FileScanTask::length).sum();
            files.committed(
                    merge.inputs().size(),
                    bytes,
                    merge.output() == null ? 0 : merge.output().fileSizeInBytes());
            files.settled(merge.inputs().size(), bytes);
        }
        deleteFiles.inc(commit.deleteFiles());
    }

    void planned(List<List<FileScanTask>> merges) {
        LongSummaryStatistics sizes =
                merges.stream()
                        .flatMap(List::stream)
                        .mapToLong(FileScanTask::length)
                        .summaryStatistics();
        files.scanned(sizes.getCount(), sizes.getSum());
    }

    void expired(Expiry.Removed removed) {
        snapshots.inc(removed.snapshots());
        files.deleted(removed.files());
    }
}
