package io.github.flinkvariant.internal.iceberg.compaction;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Refuses a commit that removes more equality deletes than it was told to.
 *
 * <p>Iceberg drops the delete files that are older than every data file, but leaves the commit's
 * own new files out of that count. Where a rewrite replaces all the old files, it would drop a
 * delete that came meanwhile, and the row would be back.
 */
record DeleteGuard(TableOperations table, String branch, long expected) implements TableOperations {
    static Table of(Table table, String branch, List<DeleteFile> removed) {
        long expected =
                removed.stream()
                        .filter(file -> file.content() == FileContent.EQUALITY_DELETES)
                        .count();
        return new BaseTable(
                new DeleteGuard(((HasTableOperations) table).operations(), branch, expected),
                table.name());
    }

    @Override
    public void commit(TableMetadata base, TableMetadata updated) {
        Map<String, String> summary = updated.snapshot(updated.ref(branch).snapshotId()).summary();
        ValidationException.check(
                PropertyUtil.propertyAsLong(
                                summary, SnapshotSummary.REMOVED_EQ_DELETE_FILES_PROP, 0)
                        <= expected,
                "The commit would lose an equality delete that came after its rows were read");
        table.commit(base, updated);
    }

    @Override
    public TableMetadata current() {
        return table.current();
    }

    @Override
    public TableMetadata refresh() {
        return table.refresh();
    }

    @Override
    public FileIO io() {
        return table.io();
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return table.metadataFileLocation(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
        return table.locationProvider();
    }
}
