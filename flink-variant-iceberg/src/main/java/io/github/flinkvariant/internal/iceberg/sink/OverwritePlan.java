package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.encoding.Excerpts;
import java.util.Map;
import org.apache.flink.table.api.ValidationException;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg overwrites the partitions that get files, so this checks what that would leave behind.
 */
final class OverwritePlan {
    private OverwritePlan() {}

    /**
     * The partition that must be emptied even if no row comes: all of a table without partitions,
     * or one that the statement names in full. Null if only the rows can tell.
     */
    static @Nullable PartitionData plan(Table table, String branch, Map<String, String> named) {
        PartitionSpec spec = table.spec();
        PartitionData partition = new PartitionData(spec.partitionType());
        if (spec.isUnpartitioned()) {
            return partition;
        }
        if (hasFilesOfEarlierSpecs(table, branch)) {
            throw new ValidationException(
                    "Cannot overwrite partitions of "
                            + table.name()
                            + ": it has files of an earlier partitioning, whose rows would stay. Rewrite them first.");
        }
        for (int i = 0; i < spec.fields().size(); i++) {
            PartitionField field = spec.fields().get(i);
            String value = named.get(table.schema().findColumnName(field.sourceId()));
            if (value == null || !field.transform().isIdentity()) {
                return null;
            }
            partition.set(i, parse(table.schema().findType(field.sourceId()), value));
        }
        return partition;
    }

    private static Object parse(Type type, String value) {
        try {
            return Conversions.fromPartitionString(type, value);
        } catch (UnsupportedOperationException
                | IllegalArgumentException
                | java.time.DateTimeException e) {
            throw new ValidationException(
                    String.format(
                            "Cannot name a partition of the type %s as %s. Select the value instead.",
                            type, Excerpts.quote(value)),
                    e);
        }
    }

    static boolean hasFilesOfEarlierSpecs(Table table, String branch) {
        Snapshot snapshot = SnapshotUtil.latestSnapshot(table, branch);
        return snapshot != null
                && table.specs().size() > 1
                && snapshot.dataManifests(table.io()).stream()
                        .anyMatch(
                                manifest ->
                                        manifest.partitionSpecId() != table.spec().specId()
                                                && (manifest.hasAddedFiles()
                                                        || manifest.hasExistingFiles()));
    }
}
