package io.github.flinkvariant.internal.iceberg.expiry;

import static org.apache.iceberg.flink.sink.SinkUtil.FLINK_JOB_ID;
import static org.apache.iceberg.flink.sink.SinkUtil.MAX_COMMITTED_CHECKPOINT_ID;
import static org.apache.iceberg.flink.sink.SinkUtil.OPERATOR_ID;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.common.DynFields;
import org.apache.iceberg.flink.sink.IcebergSink;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Keeps the marks by which Flink sinks know their last committed checkpoint. A sink that is
 * restored looks for its mark in the summaries of its branch's snapshots, and without one commits
 * again.
 *
 * <p>To keep the marked snapshot would keep its files and all later snapshots, for as long as a
 * savepoint may exist. So its mark is copied to a new snapshot that changes nothing.
 */
public final class SinkMarks {
    /** Set by a job that takes no checkpoints, and so needs its mark only while it runs. */
    private static final String NO_CHECKPOINTS = "flink-variant.no-checkpoints";

    /** Set on a copy: the time of the sink's own commit. */
    private static final String MARKED_AT = "flink-variant.marked-at";

    private static final Duration LONGEST_JOB_AFTER_COMMIT = Duration.ofDays(1);
    private static final List<String> MARK =
            List.of(
                    FLINK_JOB_ID,
                    OPERATOR_ID,
                    MAX_COMMITTED_CHECKPOINT_ID,
                    NO_CHECKPOINTS,
                    MARKED_AT);

    private SinkMarks() {}

    /** Has a sink say so in its commits if its job ends by itself, and takes no checkpoints. */
    public static void describeJob(IcebergSink sink, DataStream<?> committed) {
        StreamExecutionEnvironment job = committed.getExecutionEnvironment();
        if (job.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH
                || (!job.getCheckpointConfig().isCheckpointingEnabled() && !isEndless(committed))) {
            // The sink is built before it is part of a job.
            DynFields.builder()
                    .hiddenImpl(IcebergSink.class, "snapshotProperties")
                    .<Map<String, String>>build(sink)
                    .get()
                    .put(NO_CHECKPOINTS, "true");
        }
    }

    /** Whether a stream has a source that goes on until its job is stopped. */
    public static boolean isEndless(DataStream<?> stream) {
        return stream.getTransformation().getTransitivePredecessors().stream()
                .anyMatch(
                        step ->
                                step instanceof WithBoundedness source
                                        && source.getBoundedness()
                                                == Boundedness.CONTINUOUS_UNBOUNDED);
    }

    /**
     * Copies each mark that could not be found without these snapshots. It fails if such a sink
     * commits meanwhile.
     */
    static void carryPast(Table table, List<Snapshot> expired) {
        Set<Long> ids = expired.stream().map(Snapshot::snapshotId).collect(Collectors.toSet());
        Transaction copies = table.newTransaction();
        copies.table()
                .refs()
                .forEach(
                        (name, ref) -> {
                            if (ref.isBranch()) {
                                for (Snapshot mark :
                                        marksCutOff(
                                                SnapshotUtil.ancestorsOf(
                                                        ref.snapshotId(), copies.table()::snapshot),
                                                ids)) {
                                    copy(mark, copies.newFastAppend().toBranch(name));
                                }
                            }
                        });
        copies.commitTransaction();
    }

    /**
     * A sink's search ends at the first snapshot that is gone, even if a tag keeps an earlier one.
     */
    private static List<Snapshot> marksCutOff(Iterable<Snapshot> ancestors, Set<Long> expired) {
        Set<Snapshot> reachable =
                StreamSupport.stream(ancestors.spliterator(), false)
                        .takeWhile(snapshot -> !expired.contains(snapshot.snapshotId()))
                        .collect(Collectors.toSet());
        return lastMarks(ancestors).values().stream()
                .filter(mark -> !reachable.contains(mark) && isNeeded(mark))
                .toList();
    }

    static boolean isNeededCopy(Snapshot snapshot) {
        return summary(snapshot).containsKey(MARKED_AT) && isNeeded(snapshot);
    }

    private static void copy(Snapshot mark, AppendFiles empty) {
        empty.set(MARKED_AT, String.valueOf(mark.timestampMillis()));
        MARK.stream()
                .filter(mark.summary()::containsKey)
                .forEach(key -> empty.set(key, mark.summary().get(key)));
        // A copy above a later mark would hide it.
        empty.validateWith(ancestors -> mark.equals(lastMarks(ancestors).get(sinkOf(mark))))
                .commit();
    }

    /** {@code ancestors} has the newest first. */
    private static Map<List<String>, Snapshot> lastMarks(Iterable<Snapshot> ancestors) {
        Map<List<String>, Snapshot> marks = new LinkedHashMap<>();
        for (Snapshot snapshot : ancestors) {
            if (summary(snapshot).containsKey(MAX_COMMITTED_CHECKPOINT_ID)) {
                marks.putIfAbsent(sinkOf(snapshot), snapshot);
            }
        }
        return marks;
    }

    private static boolean isNeeded(Snapshot mark) {
        Map<String, String> summary = mark.summary();
        // A job's only commit is number 1. With a higher one, it has taken savepoints.
        boolean restorable =
                !summary.containsKey(NO_CHECKPOINTS)
                        || !"1".equals(summary.get(MAX_COMMITTED_CHECKPOINT_ID));
        long markedAt = PropertyUtil.propertyAsLong(summary, MARKED_AT, mark.timestampMillis());
        return restorable
                || System.currentTimeMillis() - markedAt < LONGEST_JOB_AFTER_COMMIT.toMillis();
    }

    private static List<String> sinkOf(Snapshot mark) {
        return List.of(
                mark.summary().getOrDefault(FLINK_JOB_ID, ""),
                mark.summary().getOrDefault(OPERATOR_ID, ""));
    }

    /** A snapshot of a version 1 table may have none. */
    private static Map<String, String> summary(Snapshot snapshot) {
        return Objects.requireNonNullElse(snapshot.summary(), Map.of());
    }
}
