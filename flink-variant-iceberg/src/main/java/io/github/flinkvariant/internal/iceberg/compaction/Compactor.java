package io.github.flinkvariant.internal.iceberg.compaction;

import io.github.flinkvariant.internal.compaction.CompactionException;
import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/** Compacts a table once, or step by step as it grows. One thread at a time may use it. */
public final class Compactor {
    /** A round takes about this many merges of the target size for each worker. */
    private static final int MERGES_IN_ROUND = 4;

    private static final int STALLED_ROUNDS = 5;
    private static final Duration RETRY_UNREADABLE = Duration.ofMinutes(10);
    private static final Duration LONGEST_EXPIRY_PAUSE = Duration.ofHours(1);

    private final Table table;
    private final CompactionSettings settings;
    private final MergePolicy policy;
    private final Rounds rounds;
    private final TableMetrics metrics;
    private @Nullable LiveFiles watched;
    private long nextRetry;
    private long nextExpiry;

    public Compactor(
            Table table,
            CompactionSettings settings,
            Workers workers,
            int parallelism,
            TableMetrics metrics) {
        long roundBytes = (long) ((double) settings.targetSize() * MERGES_IN_ROUND * parallelism);
        this.table = table;
        this.settings = settings;
        this.policy = new MergePolicy(settings.targetSize());
        this.rounds = new Rounds(table, settings, workers, roundBytes, metrics);
        this.metrics = metrics;
    }

    /** Merges the small files that the table has now, and folds all of their deletes away. */
    public void compactAll() throws IOException, InterruptedException {
        Snapshot first = refresh();
        if (first != null) {
            compactUpTo(first.sequenceNumber());
        }
        expireIfDue();
        Collection<String> reasons = rounds.unreadable().values();
        if (!reasons.isEmpty()) {
            throw new CompactionException(
                    "%s has %d files that cannot be compacted, and are left in place. The first: %s"
                            .formatted(table.name(), reasons.size(), reasons.iterator().next()));
        }
    }

    /** Runs one round of a watch, and says whether the next should follow at once. */
    public boolean compactDue() throws IOException, InterruptedException {
        boolean more = false;
        Snapshot current = refresh();
        if (current != null) {
            if (watched == null || watched.snapshot().snapshotId() != current.snapshotId()) {
                watched = LiveFiles.of(table, current, policy::isSmall);
            }
            if (System.currentTimeMillis() >= nextRetry) {
                rounds.unreadable().clear();
                nextRetry = System.currentTimeMillis() + RETRY_UNREADABLE.toMillis();
            }
            long quiet = lastSequenceNumberBefore(settings.maxWait());
            Rounds.Outcome outcome =
                    rounds.run(watched, files -> policy.due(files, allAddedBy(files, quiet)));
            more = !outcome.done() && !outcome.stalled();
        }
        expireIfDue();
        return more;
    }

    private void compactUpTo(long sequenceNumber) throws IOException, InterruptedException {
        String sorted = settings.order().isEmpty() ? "" : settings.fileSuffix() + ".parquet";
        Predicate<DataFile> unsorted = file -> !file.location().endsWith(sorted);
        Set<String> written = new HashSet<>();
        Predicate<FileScanTask> isInput =
                task ->
                        task.file().dataSequenceNumber() <= sequenceNumber
                                && !written.contains(task.file().location());
        for (int stalled = 0; stalled < STALLED_ROUNDS; ) {
            LiveFiles live =
                    LiveFiles.of(
                            table, Objects.requireNonNull(refresh()), unsorted.or(policy::isSmall));
            Rounds.Outcome outcome =
                    rounds.run(
                            live,
                            files -> policy.all(files.stream().filter(isInput).toList(), unsorted));
            if (outcome.done()) {
                return;
            }
            outcome.committed().stream()
                    .map(RoundCommit.Merge::output)
                    .filter(Objects::nonNull)
                    .forEach(file -> written.add(file.location()));
            stalled = outcome.stalled() ? stalled + 1 : 0;
        }
        throw new CompactionException(
                "Other writers changed the files of %s during each of %d attempts to compact them. Try again later."
                        .formatted(table.name(), STALLED_ROUNDS));
    }

    private void expireIfDue() throws IOException {
        Duration age = settings.expire();
        if (age != null && System.currentTimeMillis() >= nextExpiry) {
            // It reads every manifest, and lists the table's directories.
            nextExpiry =
                    System.currentTimeMillis()
                            + Math.min(age.toMillis() / 2, LONGEST_EXPIRY_PAUSE.toMillis());
            metrics.expired(Expiry.run(table, age, Expiry.ORPHAN_AGE));
        }
    }

    private @Nullable Snapshot refresh() {
        table.refresh();
        return table.snapshot(settings.branch());
    }

    private long lastSequenceNumberBefore(Duration age) {
        long time = System.currentTimeMillis() - age.toMillis();
        long last = Long.MAX_VALUE;
        for (Snapshot snapshot : table.snapshots()) {
            if (snapshot.timestampMillis() > time) {
                last = Math.min(last, snapshot.sequenceNumber() - 1);
            }
        }
        return last;
    }

    private static boolean allAddedBy(List<FileScanTask> files, long sequenceNumber) {
        return files.stream().allMatch(task -> task.file().dataSequenceNumber() <= sequenceNumber);
    }
}
