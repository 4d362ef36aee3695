package io.github.flinkvariant.internal.iceberg.compaction;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Swaps a round's inputs for its outputs, and drops the delete files that this leaves without use.
 * It is one commit, so that a table's other writers rarely have to retry theirs.
 *
 * <p>The outputs get the sequence number of the snapshot that was read. So the equality deletes of
 * a running upsert apply to them, and are no conflict. A merge is dropped if any other delete has
 * come for its inputs, or if one of them is gone.
 */
final class RoundCommit {
    private static final Logger LOG = LoggerFactory.getLogger(RoundCommit.class);
    private static final String ID_PROPERTY = "flink-variant.compaction-id";
    private static final int ATTEMPTS = 4;

    private final String id = UUID.randomUUID().toString();
    private final Table table;
    private final String branch;
    private final long sequenceNumber;
    private final List<Merge> merges;
    private LiveFiles live;

    /** Some inputs and their output, which is null if they had no row left. */
    record Merge(List<FileScanTask> inputs, @Nullable DataFile output) {}

    /** What was committed. */
    record Committed(List<Merge> merges, int deleteFiles) {}

    RoundCommit(Table table, String branch, LiveFiles read, List<Merge> merges) {
        this.table = table;
        this.branch = branch;
        this.live = read;
        this.sequenceNumber = read.snapshot().sequenceNumber();
        this.merges = new ArrayList<>(merges);
    }

    /**
     * Null if other writers won each time. After an exception the outputs stay, as they may be
     * live.
     */
    @Nullable Committed commit() throws IOException {
        table.refresh();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            dropOutdated();
            List<DeleteFile> spent = live.spentDeletes(table, inputLocations(), sequenceNumber);
            try {
                if (!merges.isEmpty() || !spent.isEmpty()) {
                    swap(spent);
                }
                return new Committed(merges, spent.size());
            } catch (CommitFailedException | ValidationException e) {
                LOG.info(
                        "Another writer of {} came before a compaction: {}",
                        table.name(),
                        e.getMessage());
                table.refresh();
                // A request that was repeated on its way can be refused after it has succeeded.
                for (Snapshot snapshot : table.snapshots()) {
                    if (snapshot.summary() != null
                            && id.equals(snapshot.summary().get(ID_PROPERTY))) {
                        return new Committed(merges, spent.size());
                    }
                }
            }
        }
        merges.forEach(this::discard);
        return null;
    }

    private void dropOutdated() throws IOException {
        Snapshot current = Objects.requireNonNull(table.snapshot(branch), "The branch is gone");
        if (current.snapshotId() != live.snapshot().snapshotId()) {
            Set<String> inputs = inputLocations();
            live = LiveFiles.of(table, current, file -> inputs.contains(file.location()));
        }
        for (Iterator<Merge> each = merges.iterator(); each.hasNext(); ) {
            Merge merge = each.next();
            if (!merge.inputs().stream().allMatch(input -> live.stillHas(input, sequenceNumber))) {
                LOG.info(
                        "Dropping a merge of {}, as another writer has changed its inputs",
                        table.name());
                each.remove();
                discard(merge);
            }
        }
    }

    private void swap(List<DeleteFile> spent) {
        RewriteFiles rewrite =
                DeleteGuard.of(table, branch, spent)
                        .newRewrite()
                        .toBranch(branch)
                        .validateFromSnapshot(live.snapshot().snapshotId())
                        .dataSequenceNumber(sequenceNumber)
                        .set(ID_PROPERTY, id);
        for (Merge merge : merges) {
            merge.inputs().forEach(input -> rewrite.deleteFile(input.file()));
            if (merge.output() != null) {
                rewrite.addFile(merge.output());
            }
        }
        spent.forEach(rewrite::deleteFile);
        rewrite.commit();
    }

    private Set<String> inputLocations() {
        return merges.stream()
                .flatMap(merge -> merge.inputs().stream())
                .map(input -> input.file().location())
                .collect(Collectors.toSet());
    }

    private void discard(Merge merge) {
        if (merge.output() != null) {
            table.io().deleteFile(merge.output().location());
        }
    }
}
