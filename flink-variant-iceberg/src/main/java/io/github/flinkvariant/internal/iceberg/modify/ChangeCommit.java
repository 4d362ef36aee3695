package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.PositionDeleteFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits a statement's changes on top of whatever other writers have committed since it began,
 * unless they have changed one of its rows.
 *
 * @param id marks the snapshot, so that a restarted task does not commit again
 * @param startSequence the table's sequence number before the statement read it
 * @param serializable whether rows that others have added in the meantime are a conflict too
 */
record ChangeCommit(String id, long startSequence, boolean serializable) implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeCommit.class);
    private static final String ID_PROPERTY = "flink-variant.statement-id";
    private static final int MAX_ATTEMPTS = 20;

    /** The statement cannot commit, however often its task is restarted. */
    static final class ConflictException extends IOException {
        private static final long serialVersionUID = 1L;

        ConflictException(Table table, String cause) {
            super(
                    "Another commit to %s %s while this statement ran. Nothing was changed: run it again."
                            .formatted(table.name(), cause));
        }
    }

    void commit(Table table, WriteSettings settings, Changes changes) throws IOException {
        try {
            for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
                table.refresh();
                if (changes.removed().isEmpty()
                        || isCommitted(table)
                        || tryCommit(table, settings, changes)) {
                    return;
                }
            }
            throw new ConflictException(table, "came first " + MAX_ATTEMPTS + " times");
        } catch (ConflictException e) {
            deleteAll(table, changes.added());
            throw e;
        }
    }

    private boolean isCommitted(Table table) {
        return sinceStart(table)
                .anyMatch(snapshot -> id.equals(snapshot.summary().get(ID_PROPERTY)));
    }

    /** False if the table has changed again, so that the rows must be located anew. */
    private boolean tryCommit(Table table, WriteSettings settings, Changes changes)
            throws IOException {
        if (serializable && sinceStart(table).anyMatch(ChangeCommit::addsRows)) {
            throw new ConflictException(table, "added rows");
        }
        Snapshot head = table.currentSnapshot();
        Collection<RowLocator.Located> files =
                head == null ? null : new RowLocator(table, startSequence).locate(changes, head);
        if (head == null || files == null) {
            throw new ConflictException(table, "changed or rewrote some of the same rows");
        }
        boolean updates = !changes.added().isEmpty();
        RowDelta delta =
                table.newRowDelta().validateFromSnapshot(head.snapshotId()).validateDeletedFiles();
        // Iceberg itself refuses a second deletion vector. An upsert of a row that is being deleted
        // is no conflict: the result is that of the upsert after the delete.
        if (updates || !PositionDeleteFiles.hasVectors(table)) {
            delta.validateNoConflictingDeleteFiles();
        }
        if (serializable) {
            delta.validateNoConflictingDataFiles();
        }
        DataFileReader reader = new DataFileReader(table);
        PositionDeleteFiles deletes =
                new PositionDeleteFiles(table, new ParquetFileWriters(settings));
        for (RowLocator.Located rows : files) {
            FileScanTask task = rows.task();
            BitSet deleted = updates ? reader.deleted(task) : reader.deletedByPosition(task);
            if (rows.positions().stream().anyMatch(deleted::get)) {
                deleteAll(table, deletes.finish());
                throw new ConflictException(table, "changed some of the same rows");
            }
            rows.positions().stream().forEach(deleted::set);
            deletes.add(task.file(), deleted.stream());
            task.deletes().stream()
                    .filter(ContentFileUtil::isFileScoped)
                    .forEach(delta::removeDeletes);
            delta.validateDataFilesExist(List.of(task.file().location()));
        }
        List<DeleteFile> written = deletes.finish();
        written.forEach(delta::addDeletes);
        changes.added().forEach(delta::addRows);
        delta.set(ID_PROPERTY, id);
        try {
            delta.commit();
            return true;
        } catch (ValidationException | CommitFailedException e) {
            LOG.info("Another commit to {} came first", table.name(), e);
            // A request that was repeated on its way can be refused after it has succeeded.
            table.refresh();
            if (isCommitted(table)) {
                return true;
            }
            deleteAll(table, written);
            return false;
        }
    }

    private Stream<Snapshot> sinceStart(Table table) {
        return StreamSupport.stream(SnapshotUtil.currentAncestors(table).spliterator(), false)
                .takeWhile(snapshot -> snapshot.sequenceNumber() > startSequence);
    }

    private static boolean addsRows(Snapshot snapshot) {
        return !DataOperations.REPLACE.equals(snapshot.operation())
                && PropertyUtil.propertyAsLong(
                                snapshot.summary(), SnapshotSummary.ADDED_RECORDS_PROP, 0)
                        > 0;
    }

    private static void deleteAll(Table table, List<? extends ContentFile<?>> files) {
        files.stream().map(ContentFile::location).distinct().forEach(table.io()::deleteFile);
    }
}
