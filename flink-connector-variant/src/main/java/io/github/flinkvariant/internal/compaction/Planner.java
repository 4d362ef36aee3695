package io.github.flinkvariant.internal.compaction;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares the landing directory with the ledger, makes tasks of the rest, and settles them. */
final class Planner {
    private static final Logger LOG = LoggerFactory.getLogger(Planner.class);

    /** A failed read may have been the network's fault and not the file's. */
    private static final Duration RETRY_AFTER = Duration.ofMinutes(10);

    private final Path from;
    private final Path to;
    private final ReadableConfig options;
    private final CompactionMetrics metrics;
    private final InstantSource clock;
    private final Ledger ledger;
    private final @Nullable Retention retention;

    private final Set<String> inTasks = new HashSet<>();
    private final Map<String, Long> firstSeen = new HashMap<>();
    private final Map<String, Problem> problems = new TreeMap<>();

    /** Why each input that is due for deletion has been kept, by its name. */
    private Map<String, String> heldBack = Map.of();

    /** Why an input is left in place. It is tried again once it differs from {@code file}. */
    private record Problem(DataFile file, String reason, long since) {}

    Planner(
            Path from,
            Path to,
            ReadableConfig options,
            CompactionMetrics metrics,
            InstantSource clock)
            throws IOException {
        this.from = from;
        this.to = to;
        this.options = options;
        this.metrics = metrics;
        this.clock = clock;
        this.ledger = Ledger.open(from, to);
        this.retention =
                options.get(CompactionOptions.DELETE_SOURCE)
                        ? new Retention(options.get(CompactionOptions.RETENTION), ledger, metrics)
                        : null;
    }

    /** The tasks that have become due since the last scan. */
    synchronized List<Task> scan() throws IOException {
        Map<String, DataFile> listing = listAndExpire();
        long now = clock.millis();
        problems.values()
                .removeIf(
                        problem ->
                                !problem.file().equals(listing.get(problem.file().name()))
                                        || now - problem.since() >= RETRY_AFTER.toMillis());
        List<DataFile> backlog = new ArrayList<>();
        for (DataFile file : listing.values()) {
            if (needsCompacting(file)) {
                backlog.add(file);
            }
        }
        metrics.scanned(backlog.size(), DataFile.totalSize(backlog));
        metrics.leftInPlace(problems.size() + heldBack.size());

        backlog.removeIf(file -> inTasks.contains(file.name()));
        firstSeen.keySet().retainAll(listing.keySet());
        backlog.forEach(file -> firstSeen.putIfAbsent(file.name(), now));

        long targetSize = options.get(CompactionOptions.TARGET_SIZE).getBytes();
        List<Task> tasks = new ArrayList<>();
        for (List<DataFile> batch : Batches.of(backlog, targetSize, file -> isOverdue(file, now))) {
            for (DataFile file : batch) {
                inTasks.add(file.name());
                firstSeen.remove(file.name());
            }
            tasks.add(new Task(ledger.runName(), batch));
        }
        return tasks;
    }

    synchronized void settle(Task task, TaskResult result) throws IOException {
        for (Merge merge : result.merges()) {
            ledger.commit(merge);
            metrics.committed(
                    merge.inputs().size(), DataFile.totalSize(merge.inputs()), merge.outputSize());
            LOG.info(
                    "Merged {} files into {}",
                    merge.inputs().size(),
                    Excerpts.escape(merge.output().name()));
        }
        for (DataFile input : task.inputs()) {
            inTasks.remove(input.name());
            String reason = result.unreadable().get(input.name());
            if (reason != null) {
                leaveInPlace(input, reason);
            }
        }
        metrics.settled(task.inputs().size(), DataFile.totalSize(task.inputs()));
        metrics.leftInPlace(problems.size() + heldBack.size());
    }

    /** Ends a single run whose tasks are all settled, and fails it if it left a file out. */
    synchronized void finish() throws IOException {
        if (retention != null) {
            listAndExpire();
        }
        List<String> reasons = new ArrayList<>(heldBack.values());
        problems.values().forEach(problem -> reasons.add(problem.reason()));
        if (!reasons.isEmpty()) {
            throw new CompactionException(
                    "%s left in place; all others are compacted. First: %s"
                            .formatted(
                                    reasons.size() == 1
                                            ? "1 file was"
                                            : reasons.size() + " files were",
                                    reasons.get(0)));
        }
    }

    private Map<String, DataFile> listAndExpire() throws IOException {
        ledger.checkStillNewest();
        Landing landing;
        try {
            landing = Landing.list(from, to);
        } catch (ValidationException e) {
            throw new CompactionException(String.valueOf(e.getMessage()));
        }
        if (retention != null) {
            heldBack = retention.expire(landing, clock.millis());
        }
        return landing.files();
    }

    private boolean needsCompacting(DataFile file) {
        if (problems.containsKey(file.name())) {
            return false;
        }
        DataFile handled = ledger.handled(file.name());
        if (handled != null && !handled.equals(file)) {
            leaveInPlace(
                    file,
                    Excerpts.escape(file.in(from).toString())
                            + " has changed since it was compacted. If its rows are new, give it a"
                            + " new name; if not, remove it.");
        }
        return handled == null;
    }

    private boolean isOverdue(DataFile file, long now) {
        if (!options.get(CompactionOptions.WATCH)) {
            return true;
        }
        // The file system's clock may be ahead of ours.
        long arrived = Math.min(file.modified(), firstSeen.getOrDefault(file.name(), now));
        return now - arrived >= options.get(CompactionOptions.MAX_WAIT).toMillis();
    }

    private void leaveInPlace(DataFile file, String reason) {
        problems.put(file.name(), new Problem(file, reason, clock.millis()));
        LOG.warn("Left in place: {}", reason);
    }
}
