package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.encoding.Excerpts;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Map;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.table.api.ValidationException;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg overwrites the partitions that get files, so this checks what that would leave behind.
 */
final class OverwritePlan {
    static final String EARLIER_PARTITIONING =
            "it has files of an earlier partitioning, whose rows would stay. To move them, UPDATE every row and then compact the table";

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
                            + ": "
                            + EARLIER_PARTITIONING
                            + ".");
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

    /** Takes only text that Flink's cast, which gives the rows their value, reads the same way. */
    private static Object parse(Type type, String value) {
        try {
            return switch (type.typeId()) {
                case STRING -> value;
                case INTEGER -> Integer.valueOf(value);
                case LONG -> Long.valueOf(value);
                case FLOAT -> Float.valueOf(value);
                case DOUBLE -> Double.valueOf(value);
                case DECIMAL -> new BigDecimal(value).setScale(((Types.DecimalType) type).scale());
                case DATE -> DateTimeUtil.isoDateToDays(value);
                case BOOLEAN -> ConfigurationUtils.<Boolean>convertValue(value, Boolean.class);
                default -> throw new IllegalArgumentException("Its text is ambiguous");
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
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
