package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.Units;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.util.DeleteFileSet;

/** Counts what a compaction would clear from a table: its small files, and its deletes. */
final class Upkeep {
    private final long smallBelow;
    private final Set<DeleteFile> deletes = DeleteFileSet.create();
    private int smallFiles;
    private int filesWithDeletes;

    Upkeep(long smallBelow) {
        this.smallBelow = smallBelow;
    }

    void add(FileScanTask task) {
        smallFiles += task.file().fileSizeInBytes() < smallBelow ? 1 : 0;
        filesWithDeletes += task.deletes().isEmpty() ? 0 : 1;
        deletes.addAll(task.deletes());
    }

    /** For people. */
    List<String> lines() {
        String small = "Small files: %d under %s".formatted(smallFiles, Units.bytes(smallBelow));
        if (deletes.isEmpty()) {
            return List.of(small, "Deletes: none");
        }
        return List.of(
                small,
                "Deletes: %s and %s, for %s. The figures here include the deleted rows."
                        .formatted(
                                Units.count(records(FileContent.POSITION_DELETES), "position"),
                                Units.count(records(FileContent.EQUALITY_DELETES), "key"),
                                Units.count(filesWithDeletes, "file")));
    }

    /** For scripts. */
    Map<String, Long> counts() {
        return Map.of(
                "smallFiles", (long) smallFiles,
                "filesWithDeletes", (long) filesWithDeletes,
                "deleteFiles", (long) deletes.size(),
                "positionDeletes", records(FileContent.POSITION_DELETES),
                "equalityDeletes", records(FileContent.EQUALITY_DELETES));
    }

    private long records(FileContent kind) {
        return deletes.stream()
                .filter(file -> file.content() == kind)
                .mapToLong(DeleteFile::recordCount)
                .sum();
    }
}
