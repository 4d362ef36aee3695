package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.read.FileRows;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Finds the rows that a statement saw in a later snapshot. A row whose file was compacted in the
 * meantime is followed by its id.
 */
final class RowLocator {
    private static final Schema LINEAGE = MetadataColumns.schemaWithRowLineage(new Schema());

    private final Table table;
    private final DataFileReader reader;
    private final long startSequence;

    /** Rows of a live data file. */
    record Located(FileScanTask task, RoaringBitmap positions) {}

    /**
     * {@code startSequence} is that of a snapshot no later than the one that the statement read.
     */
    RowLocator(Table table, long startSequence) {
        this.table = table;
        this.reader = new DataFileReader(table, LINEAGE, table.schemas().values());
        this.startSequence = startSequence;
    }

    /** Null if a row has gone with its file, or has changed and moved. */
    @Nullable Collection<Located> locate(Changes changes, Snapshot snapshot) throws IOException {
        Map<String, Located> located = new HashMap<>();
        List<FileScanTask> newFiles = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
            for (FileScanTask task : tasks) {
                Changes.Removed rows = changes.removed().get(task.file().location());
                if (rows != null) {
                    located.put(
                            task.file().location(), new Located(task, rows.positions().clone()));
                }
                Long added = task.file().fileSequenceNumber();
                if (added != null && added > startSequence) {
                    newFiles.add(task);
                }
            }
        }
        Roaring64NavigableMap moved = new Roaring64NavigableMap();
        long missing = 0;
        for (Map.Entry<String, Changes.Removed> file : changes.removed().entrySet()) {
            if (!located.containsKey(file.getKey())) {
                moved.or(file.getValue().rowIds());
                missing += file.getValue().positions().getLongCardinality();
            }
        }
        if (missing > moved.getLongCardinality()) {
            return null;
        }
        for (int i = 0; i < newFiles.size() && missing > 0; i++) {
            missing -= follow(moved, newFiles.get(i), located);
        }
        return missing == 0 ? located.values() : null;
    }

    /** Adds a file's rows that have one of these ids and are unchanged, and gives their number. */
    private long follow(
            Roaring64NavigableMap rowIds, FileScanTask task, Map<String, Located> located)
            throws IOException {
        long found = 0;
        try (FileRows rows = reader.open(task, ReadPlan.of(FlinkTypes.of(LINEAGE)), 0)) {
            for (RowData row = rows.read(); row != null; row = rows.read()) {
                if (!row.isNullAt(0)
                        && rowIds.contains(row.getLong(0))
                        && row.getLong(1) <= startSequence) {
                    located.computeIfAbsent(
                                    task.file().location(),
                                    key -> new Located(task, new RoaringBitmap()))
                            .positions()
                            .add(Math.toIntExact(rows.position() - 1));
                    found++;
                }
            }
        }
        return found;
    }
}
