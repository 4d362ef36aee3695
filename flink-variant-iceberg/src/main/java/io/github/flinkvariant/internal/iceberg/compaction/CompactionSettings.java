package io.github.flinkvariant.internal.iceberg.compaction;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.iceberg.TableCompactionOptions;
import io.github.flinkvariant.internal.compaction.rewrite.SortField;
import io.github.flinkvariant.internal.compaction.rewrite.SortOrder;
import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.flink.FlinkWriteConf;
import org.apache.iceberg.flink.FlinkWriteOptions;
import org.jspecify.annotations.Nullable;

/**
 * How a table is compacted. It is made and checked while a job is planned.
 *
 * @param sortBy see {@link SortOrder#parse}
 * @param expire the age from which snapshots are expired, or null for never
 * @param writeOptions what overrides the table's properties for the new files
 */
public record CompactionSettings(
        long targetSize,
        Duration maxWait,
        Duration scanInterval,
        String sortBy,
        @Nullable Duration expire,
        String branch,
        Map<String, String> writeOptions)
        implements Serializable {
    public static final List<ConfigOption<?>> OPTIONS =
            List.of(
                    CompactionOptions.WATCH,
                    CompactionOptions.TARGET_SIZE,
                    CompactionOptions.MAX_WAIT,
                    CompactionOptions.SCAN_INTERVAL,
                    CompactionOptions.SORT_BY,
                    TableCompactionOptions.EXPIRE);

    /** {@code options} override the table's properties. Throws a {@code ValidationException}. */
    public static CompactionSettings of(Table table, Map<String, String> options) {
        Configuration own = merged(table, options);
        CompactionOptions.validate(own, OPTIONS);
        // Refuses a table or an option with which no file can be written.
        WriteSettings.of(table, options);
        CompactionSettings settings =
                new CompactionSettings(
                        targetSize(table, options),
                        own.get(CompactionOptions.MAX_WAIT),
                        own.get(CompactionOptions.SCAN_INTERVAL),
                        own.get(CompactionOptions.SORT_BY, ""),
                        own.get(TableCompactionOptions.EXPIRE),
                        new FlinkWriteConf(table, options, new Configuration()).branch(),
                        Map.copyOf(options));
        settings.order().checkAgainst(ParquetFileWriters.parquetSchema(table.schema()));
        if (settings.expire != null) {
            Expiry.checkAllowed(table);
        }
        return settings;
    }

    /** The table's properties, overridden by the options. */
    public static Configuration merged(Table table, Map<String, String> options) {
        Configuration all = Configuration.fromMap(table.properties());
        options.forEach(all::setString);
        return all;
    }

    /** The size below which a compaction takes a file of the table for small. */
    public static long smallBelow(Table table) {
        return MergePolicy.smallBelow(targetSize(table, Map.of()));
    }

    private static long targetSize(Table table, Map<String, String> options) {
        return merged(table, options)
                .getOptional(CompactionOptions.TARGET_SIZE)
                .map(MemorySize::getBytes)
                .orElseGet(
                        new FlinkWriteConf(table, options, new Configuration())
                                ::targetDataFileSize);
    }

    SortOrder order() {
        return SortOrder.parse(sortBy);
    }

    /** What the names of new files end with, by which a later run knows how they are sorted. */
    String fileSuffix() {
        List<String> keys = order().fields().stream().map(SortField::text).toList();
        return keys.isEmpty() ? "merged" : "by-" + Integer.toHexString(keys.hashCode());
    }

    /** For the table's schema of the moment, as a stale one would lose the columns added since. */
    WriteSettings writeSettings(Table table) {
        Map<String, String> options = new HashMap<>(writeOptions);
        // A merge is one file, so its row groups need not end where a sink would start another.
        options.put(FlinkWriteOptions.TARGET_FILE_SIZE_BYTES.key(), String.valueOf(Long.MAX_VALUE));
        WriteSettings settings = WriteSettings.of(table, options);
        return TableUtil.supportsRowLineage(table) ? settings.withRowLineage() : settings;
    }
}
