package io.github.flinkvariant.internal.iceberg.expiry;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.util.function.ThrowingRunnable;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.Tasks;
import org.apache.iceberg.util.ThreadPools;

/**
 * Expires a table's snapshots, and deletes what only they held. It is safe to kill at any point.
 */
public final class Expiry {
    /** A file that no snapshot holds may be one that a job is yet to commit. */
    public static final Duration ORPHAN_AGE = Duration.ofDays(3);

    private static final int ATTEMPTS = 4;

    private Expiry() {}

    /** How many snapshots were expired, and files deleted. */
    public record Removed(int snapshots, int files) {}

    public static void checkAllowed(Table table) {
        if (table instanceof BaseMetadataTable) {
            throw new ValidationException("Cannot expire the metadata table " + table.name());
        }
        if (!PropertyUtil.propertyAsBoolean(
                table.properties(),
                TableProperties.GC_ENABLED,
                TableProperties.GC_ENABLED_DEFAULT)) {
            throw new ValidationException(
                    "Cannot expire %s: its '%s' is false, as other tables may share its files."
                            .formatted(table.name(), TableProperties.GC_ENABLED));
        }
    }

    /** Each branch keeps its last snapshot, and tags keep theirs. */
    public static Removed run(Table table, Duration age, Duration orphanAge) throws IOException {
        table.refresh();
        checkAllowed(table);
        retry(table, () -> ManifestCleanup.run(table));
        long cutoff = System.currentTimeMillis() - age.toMillis();
        List<Snapshot> old = table.expireSnapshots().expireOlderThan(cutoff).apply();
        // To expire nothing but copies of sinks' marks would only copy them again.
        List<Snapshot> expired = old.stream().allMatch(SinkMarks::isNeededCopy) ? List.of() : old;

        Set<String> doomed = HeldFiles.of(table, expired);
        if (!expired.isEmpty()) {
            retry(table, () -> SinkMarks.carryPast(table, expired));
            // By id, as a time would also take snapshots that a slow clock has dated since.
            ExpireSnapshots commit =
                    table.expireSnapshots()
                            .expireOlderThan(0)
                            .cleanupLevel(ExpireSnapshots.CleanupLevel.NONE);
            expired.forEach(snapshot -> commit.expireSnapshotId(snapshot.snapshotId()));
            commit.commit();
        }

        Orphans listed = new Orphans(table);
        // Iceberg's own clean-up of snapshots that are named by id passes over delete files.
        table.refresh();
        Set<String> held = HeldFiles.of(table, table.snapshots());
        held.addAll(ReachableFileUtil.metadataFileLocations(table, false));
        Set<String> heldPaths = held.stream().map(HeldFiles::path).collect(Collectors.toSet());
        doomed.removeIf(location -> heldPaths.contains(HeldFiles.path(location)));
        delete(table.io(), doomed);

        Set<String> heldNames = held.stream().map(HeldFiles::name).collect(Collectors.toSet());
        List<String> orphans = listed.select(heldNames, orphanAge, cutoff);
        delete(table.io(), orphans);
        return new Removed(expired.size(), doomed.size() + orphans.size());
    }

    /** Unlike Iceberg's helpers, it fails if a file stays: its rows may have had to go. */
    private static void delete(FileIO io, Collection<String> locations) {
        Tasks.foreach(locations)
                .executeWith(ThreadPools.getDeleteWorkerPool())
                .throwFailureWhenFinished()
                .run(io::deleteFile);
    }

    /** Plans a commit anew if another writer has outdated it. */
    private static void retry(Table table, ThrowingRunnable<IOException> commit)
            throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                commit.run();
                return;
            } catch (CommitFailedException | org.apache.iceberg.exceptions.ValidationException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                table.refresh();
            }
        }
    }
}
