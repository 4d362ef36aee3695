package io.github.flinkvariant.internal.iceberg.compaction;

import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one round at a time, and remembers the inputs that could not be read. */
final class Rounds {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);

    private final Table table;
    private final CompactionSettings settings;
    private final Workers workers;
    private final long roundBytes;
    private final TableMetrics metrics;
    private final Map<String, String> unreadable = new LinkedHashMap<>();

    /**
     * How a round went.
     *
     * @param done whether it has committed all that there was to do
     * @param stalled whether other writers have undone all of it
     */
    record Outcome(boolean done, boolean stalled, List<RoundCommit.Merge> committed) {}

    Rounds(
            Table table,
            CompactionSettings settings,
            Workers workers,
            long roundBytes,
            TableMetrics metrics) {
        this.table = table;
        this.settings = settings;
        this.workers = workers;
        this.roundBytes = roundBytes;
        this.metrics = metrics;
    }

    /** For each input that is left in place, a message that names it and the cause. */
    Map<String, String> unreadable() {
        return unreadable;
    }

    /** {@code choose} gives the merges among the files of one partition. */
    Outcome run(LiveFiles live, Function<List<FileScanTask>, List<List<FileScanTask>>> choose)
            throws IOException, InterruptedException {
        unreadable.keySet().retainAll(live.files().keySet());
        List<FileScanTask> readable =
                live.files().values().stream().filter(this::isReadable).toList();
        List<List<FileScanTask>> planned = new ArrayList<>();
        MergePolicy.byPartition(table, readable)
                .forEach(partition -> planned.addAll(choose.apply(partition)));
        metrics.planned(planned);

        List<MergeTask> tasks = tasksOfRound(planned);
        int knownBad = unreadable.size();
        List<RoundCommit.Merge> written = new ArrayList<>();
        String failure = null;
        for (MergeResult result : workers.run(tasks)) {
            if (result instanceof MergeResult.Written file) {
                written.add(new RoundCommit.Merge(tasks.get(file.index()).inputs(), file.output()));
            } else if (result instanceof MergeResult.BadInput bad) {
                leaveInPlace(bad.location(), bad.reason());
            } else {
                failure = ((MergeResult.Failed) result).reason();
            }
        }
        metrics.files.leftInPlace(unreadable.size());

        RoundCommit.Committed commit =
                new RoundCommit(table, settings.branch(), live, written).commit();
        List<RoundCommit.Merge> committed = commit == null ? List.of() : commit.merges();
        if (commit != null) {
            metrics.committed(commit);
        }
        if (failure != null) {
            throw new IOException("Cannot write a merged file of " + table.name() + ": " + failure);
        }
        boolean done = commit != null && committed.size() == planned.size();
        return new Outcome(
                done, !done && committed.isEmpty() && unreadable.size() == knownBad, committed);
    }

    /**
     * A round is short, as a kill loses all of it. Those merges come first that save the most
     * files.
     */
    private List<MergeTask> tasksOfRound(List<List<FileScanTask>> planned) {
        if (planned.isEmpty()) {
            return List.of();
        }
        planned.sort(Comparator.comparingInt(merge -> -merge.size()));
        Table copy = SerializableTable.copyOf(table);
        List<Schema> history = List.copyOf(table.schemas().values());
        WriteSettings writing = settings.writeSettings(table);
        List<MergeTask> tasks = new ArrayList<>();
        for (long bytes = 0; tasks.size() < planned.size() && bytes <= roundBytes; ) {
            List<FileScanTask> inputs = planned.get(tasks.size());
            tasks.add(new MergeTask(tasks.size(), copy, history, settings, writing, inputs));
            bytes += inputs.stream().mapToLong(FileScanTask::length).sum();
        }
        return tasks;
    }

    private boolean isReadable(FileScanTask task) {
        String location = task.file().location();
        try {
            DataFileReader.checkReadable(task.file());
            task.deletes().forEach(DataFileReader::checkReadable);
        } catch (UnsupportedOperationException e) {
            leaveInPlace(location, String.valueOf(e.getMessage()));
        }
        return !unreadable.containsKey(location);
    }

    private void leaveInPlace(String location, String reason) {
        if (unreadable.put(location, reason) == null) {
            LOG.warn("A file is left in place. {}", reason);
        }
    }
}
