package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.encoding.Excerpts;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.flink.FlinkWriteConf;
import org.apache.iceberg.flink.FlinkWriteOptions;

/** Decides whether a sink upserts, and checks that its equality deletes would find every row. */
final class UpsertPlan {
    private UpsertPlan() {}

    /**
     * A table with a primary key takes upserts, unless they are switched off or it is overwritten.
     */
    static boolean upserts(Table table, Map<String, String> options) {
        FlinkWriteConf conf = new FlinkWriteConf(table, options, new Configuration());
        boolean isSet =
                options.containsKey(FlinkWriteOptions.WRITE_UPSERT_ENABLED.key())
                        || table.properties().containsKey(TableProperties.UPSERT_ENABLED);
        return isSet ? conf.upsertMode() : hasPrimaryKey(table.schema()) && !conf.overwriteMode();
    }

    /** A delete can come as its key alone only if Flink's check for NULLs lets that pass. */
    static ChangelogMode changelogMode(Schema schema) {
        return ChangelogMode.upsert(
                schema.columns().stream()
                        .allMatch(
                                column ->
                                        column.isOptional()
                                                || schema.identifierFieldIds()
                                                        .contains(column.fieldId())));
    }

    static void check(Table table, FlinkWriteConf conf) {
        Schema schema = table.schema();
        if (!hasPrimaryKey(schema)) {
            throw refusal(table, "it has no primary key of top-level columns");
        }
        if (conf.overwriteMode()) {
            throw refusal(
                    table, "the statement overwrites. Give it the hint 'upsert-enabled' = 'false'");
        }
        if (TableUtil.formatVersion(table) < 2) {
            throw refusal(table, "its 'format-version' is 1");
        }
        for (PartitionField field : table.spec().fields()) {
            if (!schema.identifierFieldIds().contains(field.sourceId())) {
                throw refusal(
                        table,
                        "it is partitioned by %s, which is not in its primary key, so a key's old row could be in any partition"
                                .formatted(
                                        Excerpts.quote(schema.findColumnName(field.sourceId()))));
            }
        }
        // An equality delete applies to its own partition, or else to the whole table.
        if (table.spec().isPartitioned()
                && OverwritePlan.hasFilesOfEarlierSpecs(table, conf.branch())) {
            throw refusal(table, OverwritePlan.EARLIER_PARTITIONING);
        }
    }

    /** Other writers could put a key's row into a partition that a running job does not know. */
    static void checkSamePartitioning(Table planned, Table current) {
        if (current.spec().specId() != planned.spec().specId()) {
            throw new SuppressRestartsException(
                    refusal(planned, "its partitioning has changed while the job ran"));
        }
    }

    private static boolean hasPrimaryKey(Schema schema) {
        return !schema.identifierFieldIds().isEmpty()
                && schema.identifierFieldIds().stream()
                        .allMatch(id -> schema.asStruct().field(id) != null);
    }

    private static ValidationException refusal(Table table, String cause) {
        return new ValidationException("Cannot upsert into " + table.name() + ": " + cause + ".");
    }
}
