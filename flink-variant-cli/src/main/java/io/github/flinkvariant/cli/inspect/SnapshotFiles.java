package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.core.fs.Path;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** The data files of an Iceberg table: those of its current snapshot, and those that each added. */
final class SnapshotFiles {
    private final Table table;
    private final Path root;
    private final Map<DataFile, Map<String, @Nullable String>> partitions = new LinkedHashMap<>();
    private final Upkeep upkeep;

    SnapshotFiles(Table table) throws IOException {
        this.table = table;
        this.root = rootOf(Locations.of(table.location()));
        this.upkeep = new Upkeep(CompactionSettings.smallBelow(table));
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                partitions.put(listed(task.file()), partitionOf(task));
                upkeep.add(task);
            }
        }
    }

    /** The root of the files' file system. */
    Path root() {
        return root;
    }

    /** The current files, with the value of each partition field. */
    Map<DataFile, Map<String, @Nullable String>> partitions() {
        return partitions;
    }

    Map<Integer, String> columnNames() {
        return table.schema().idToName();
    }

    Upkeep upkeep() {
        return upkeep;
    }

    /** The current snapshot and its ancestors, from the oldest. A compaction adds no rows. */
    List<Period> bySnapshot() {
        List<Period> periods = new ArrayList<>();
        for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
            if (!DataOperations.REPLACE.equals(snapshot.operation())) {
                List<DataFile> added = new ArrayList<>();
                SnapshotChanges.builderFor(table)
                        .snapshot(snapshot)
                        .build()
                        .addedDataFiles()
                        .forEach(file -> added.add(listed(file)));
                periods.add(
                        new Period(
                                Instant.ofEpochMilli(snapshot.timestampMillis())
                                                .truncatedTo(ChronoUnit.SECONDS)
                                        + " "
                                        + snapshot.snapshotId(),
                                added));
            }
        }
        Collections.reverse(periods);
        return periods;
    }

    private DataFile listed(ContentFile<?> file) {
        URI location = new Path(file.location()).toUri();
        if (!Objects.equals(location.getAuthority(), root.toUri().getAuthority())) {
            throw new CommandException(location + " is not in the table's own file system.");
        }
        return new DataFile(location.getPath().substring(1), file.fileSizeInBytes(), 0);
    }

    @SuppressWarnings("unchecked") // A partition's value has the type of its transform's result.
    private static Map<String, @Nullable String> partitionOf(FileScanTask task) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        List<PartitionField> fields = task.spec().fields();
        for (int i = 0; i < fields.size(); i++) {
            Object value = task.file().partition().get(i, Object.class);
            Transform<?, Object> transform = (Transform<?, Object>) fields.get(i).transform();
            values.put(
                    fields.get(i).name(),
                    value == null
                            ? null
                            : transform.toHumanString(
                                    task.spec().partitionType().fields().get(i).type(), value));
        }
        return values;
    }

    private static Path rootOf(Path path) {
        return path.getParent() == null ? path : rootOf(path.getParent());
    }
}
