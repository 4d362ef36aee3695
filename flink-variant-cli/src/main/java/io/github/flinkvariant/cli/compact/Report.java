package io.github.flinkvariant.cli.compact;

import io.github.flinkvariant.cli.console.Progress;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.iceberg.TableCompactionOptions;
import io.github.flinkvariant.internal.compaction.CompactionMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.TableMetrics;
import java.io.PrintWriter;
import java.time.Duration;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.TimeUtils;

/** Tells what a compaction with these settings is doing, and has done. */
record Report(PrintWriter out, Configuration configuration) {
    static void showProgress(Progress progress) {
        progress.update(
                JobCounts.get(CompactionMetrics.BYTES_REWRITTEN),
                JobCounts.get(CompactionMetrics.BYTES_IN)
                        + JobCounts.get(CompactionMetrics.BACKLOG_BYTES));
    }

    static void showBacklog(Progress progress) {
        progress.status(
                merged() + "; " + JobCounts.get(CompactionMetrics.BACKLOG_FILES) + " waiting");
    }

    void printAfterFailure() {
        if (JobCounts.get(CompactionMetrics.FILES_IN) > 0) {
            out.println(merged() + ".");
        }
    }

    void printForDirectory() {
        boolean idle = JobCounts.get(CompactionMetrics.FILES_IN) == 0;
        out.println(idle ? "No new files." : merged() + ".");
        if (configuration.get(CompactionOptions.DELETE_SOURCE)) {
            Duration kept = configuration.get(CompactionOptions.RETENTION);
            out.printf(
                    "Deleted %s.%s%n",
                    Units.count(JobCounts.get(CompactionMetrics.FILES_DELETED), "input"),
                    kept.isZero()
                            ? ""
                            : " An input stays until a run finds it compacted for "
                                    + TimeUtils.formatWithHighestUnit(kept)
                                    + " (--retention).");
        }
    }

    void printForTable() {
        long deleteFiles = JobCounts.get(TableMetrics.DELETE_FILES_REMOVED);
        long snapshots = JobCounts.get(TableMetrics.SNAPSHOTS_EXPIRED);
        long deleted = JobCounts.get(CompactionMetrics.FILES_DELETED);
        out.println(
                JobCounts.get(CompactionMetrics.FILES_IN) == 0
                        ? "No files to merge."
                        : merged() + ".");
        if (deleteFiles > 0) {
            out.println("Dropped " + Units.count(deleteFiles, "delete file") + ".");
        }
        if (configuration.contains(TableCompactionOptions.EXPIRE) || snapshots + deleted > 0) {
            out.printf(
                    "Expired %s, and deleted %s.%n",
                    Units.count(snapshots, "snapshot"), Units.count(deleted, "file"));
        }
    }

    private static String merged() {
        return "Merged %s (%s) into %s (%s)"
                .formatted(
                        Units.count(JobCounts.get(CompactionMetrics.FILES_IN), "file"),
                        Units.bytes(JobCounts.get(CompactionMetrics.BYTES_IN)),
                        Units.count(JobCounts.get(CompactionMetrics.FILES_OUT), "file"),
                        Units.bytes(JobCounts.get(CompactionMetrics.BYTES_OUT)));
    }
}
