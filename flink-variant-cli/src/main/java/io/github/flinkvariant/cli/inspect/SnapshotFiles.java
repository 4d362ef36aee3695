package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.core.fs.Path;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/**
 * The data files of an Iceberg table's current snapshot.
 *
 * @param root the root of their file system
 */
record SnapshotFiles(Path root, List<DataFile> files, Upkeep upkeep) {
    static SnapshotFiles of(Table table) throws IOException {
        Path root = Locations.of(table.location());
        while (root.getParent() != null) {
            root = root.getParent();
        }
        List<DataFile> files = new ArrayList<>();
        Upkeep upkeep = new Upkeep(CompactionSettings.smallBelow(table));
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                URI location = new Path(task.file().location()).toUri();
                if (!Objects.equals(location.getAuthority(), root.toUri().getAuthority())) {
                    throw new CommandException(
                            location + " is not in the table's own file system.");
                }
                files.add(
                        new DataFile(
                                location.getPath().substring(1), task.file().fileSizeInBytes(), 0));
                upkeep.add(task);
            }
        }
        return new SnapshotFiles(root, files, upkeep);
    }
}
