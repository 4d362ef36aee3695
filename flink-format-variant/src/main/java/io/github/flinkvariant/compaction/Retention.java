package io.github.flinkvariant.compaction;

import io.github.flinkvariant.encoding.Excerpts;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes inputs whose rows have been committed for long enough, and then their record. Emptied
 * directories stay: no file system can remove one without a race against its writer.
 */
final class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

    private final Path from;
    private final Duration period;
    private final Ledger ledger;
    private final CompactionMetrics metrics;
    private final Set<String> reported = new HashSet<>();

    Retention(Path from, Duration period, Ledger ledger, CompactionMetrics metrics) {
        this.from = from;
        this.period = period;
        this.ledger = ledger;
        this.metrics = metrics;
    }

    /** Takes the landing directory's files as they are now, and removes those that it deletes. */
    void expire(Map<String, DataFile> listing, long now) throws IOException {
        // An unmounted directory looks empty too. Its files would come back as new ones.
        if (listing.isEmpty()) {
            return;
        }
        for (Merge merge : ledger.merges()) {
            if (now - merge.written() >= period.toMillis()) {
                deleteInputs(merge, listing);
                if (allGone(merge, listing)) {
                    ledger.forget(merge);
                }
            }
        }
    }

    private void deleteInputs(Merge merge, Map<String, DataFile> listing) throws IOException {
        if (allGone(merge, listing)) {
            return;
        }
        if (!ledger.outputExists(merge)) {
            if (reported.add(merge.id())) {
                LOG.warn(
                        "Keeping the inputs of {}: that file is gone, so they may be the only copy",
                        Excerpts.escape(merge.output()));
            }
            return;
        }
        for (DataFile input : merge.inputs()) {
            // A file that has changed under the same name may hold rows that we never saw.
            if (listing.remove(input.name(), input)) {
                Workspace.delete(input.in(from));
                metrics.deleted();
            }
        }
    }

    private static boolean allGone(Merge merge, Map<String, DataFile> listing) {
        return merge.inputs().stream().noneMatch(input -> listing.containsKey(input.name()));
    }
}
