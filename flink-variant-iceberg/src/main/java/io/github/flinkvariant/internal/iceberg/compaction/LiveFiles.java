package io.github.flinkvariant.internal.iceberg.compaction;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * The data files of one snapshot that a compaction may have to do with, each with the delete files
 * that apply to it.
 *
 * @param files by location, in the order of the manifests
 */
record LiveFiles(Snapshot snapshot, Map<String, FileScanTask> files) {
    /** Keeps every file with deletes, and those others that {@code wanted} accepts. */
    static LiveFiles of(Table table, Snapshot snapshot, Predicate<DataFile> wanted)
            throws IOException {
        Map<String, FileScanTask> files = new LinkedHashMap<>();
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
            for (FileScanTask task : tasks) {
                if (!task.deletes().isEmpty() || wanted.test(task.file())) {
                    files.put(task.file().location(), task);
                }
            }
        }
        return new LiveFiles(snapshot, files);
    }

    /**
     * Whether this snapshot has a file with just the rows that a merge has read from it. Equality
     * deletes after {@code sequenceNumber} do not count, as they apply to the merge's output too.
     */
    boolean stillHas(FileScanTask input, long sequenceNumber) {
        FileScanTask now = files.get(input.file().location());
        return now != null
                && DeleteFileSet.of(input.deletes())
                        .equals(
                                DeleteFileSet.of(
                                        now.deletes().stream()
                                                .filter(file -> !outlives(file, sequenceNumber))
                                                .toList()));
    }

    /** The delete files that apply to nothing, once some files are merged at a sequence number. */
    List<DeleteFile> spentDeletes(Table table, Set<String> replaced, long sequenceNumber)
            throws IOException {
        DeleteFileSet needed = DeleteFileSet.create();
        files.forEach(
                (location, task) -> {
                    if (!replaced.contains(location)) {
                        needed.addAll(task.deletes());
                    }
                });
        List<DeleteFile> spent = new ArrayList<>();
        for (ManifestFile manifest : snapshot.deleteManifests(table.io())) {
            try (ManifestReader<DeleteFile> deletes =
                    ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
                for (DeleteFile file : deletes) {
                    if (!needed.contains(file) && !outlives(file, sequenceNumber)) {
                        spent.add(file.copyWithoutStats());
                    }
                }
            }
        }
        return spent;
    }

    private static boolean outlives(DeleteFile file, long sequenceNumber) {
        return file.content() == FileContent.EQUALITY_DELETES
                && file.dataSequenceNumber() > sequenceNumber;
    }
}
