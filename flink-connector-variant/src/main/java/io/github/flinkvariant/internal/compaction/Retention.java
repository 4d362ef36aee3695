package io.github.flinkvariant.internal.compaction;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.publish.FileCheck;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes inputs whose rows have been committed for long enough, and then their record. Emptied
 * directories stay: no file system can remove one without a race against its writer.
 */
final class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

    private final Duration period;
    private final Ledger ledger;
    private final CompactionMetrics metrics;
    private final Set<String> reportedMerges = new HashSet<>();

    Retention(Duration period, Ledger ledger, CompactionMetrics metrics) {
        this.period = period;
        this.ledger = ledger;
        this.metrics = metrics;
    }

    /** Deletes what is due. Returns the reason for each input that a damaged output holds back. */
    Map<String, String> expire(Landing landing, long now) throws IOException {
        Map<String, String> heldBack = new HashMap<>();
        // An unmounted directory looks empty too. Its files would come back as new ones.
        if (landing.files().isEmpty()) {
            return heldBack;
        }
        for (Merge merge : ledger.merges()) {
            if (now - merge.written() >= period.toMillis()) {
                deleteInputs(merge, landing, heldBack);
                if (merge.inputs().stream()
                        .map(DataFile::name)
                        .noneMatch(landing.files()::containsKey)) {
                    landing.syncDeletion(merge.inputs());
                    ledger.forget(merge);
                }
            }
        }
        return heldBack;
    }

    private void deleteInputs(Merge merge, Landing landing, Map<String, String> heldBack)
            throws IOException {
        // A file that has changed under the same name may hold rows that we never saw.
        List<DataFile> inputs =
                merge.inputs().stream()
                        .filter(input -> input.equals(landing.files().get(input.name())))
                        .toList();
        if (inputs.isEmpty()) {
            return;
        }
        // All inputs of a merge are in one directory.
        if (landing.isInLinkedDirectory(inputs.get(0))) {
            warnOnce(merge, "they are in a linked directory, and no delete follows a link");
            return;
        }
        FileCheck output = ledger.secureOutput(merge);
        if (output instanceof FileCheck.Whole) {
            for (DataFile input : inputs) {
                landing.delete(input);
                metrics.deleted(1);
            }
        } else if (output instanceof FileCheck.Damaged damaged) {
            String reason =
                    "%s. To compact its inputs again, delete it and %s"
                            .formatted(damaged.reason(), ledger.recordOf(merge));
            warnOnce(merge, reason);
            inputs.forEach(input -> heldBack.put(input.name(), reason));
        } else {
            warnOnce(merge, "that file is gone, so they may be the only copy");
        }
    }

    private void warnOnce(Merge merge, String reason) {
        if (reportedMerges.add(merge.id())) {
            LOG.warn(
                    "Keeping the inputs of {}: {}", Excerpts.escape(merge.output().name()), reason);
        }
    }
}
