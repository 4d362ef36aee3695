package io.github.flinkvariant.compaction;

import io.github.flinkvariant.internal.table.FormatOptions;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;

/** The settings of a {@link CompactionJob}. */
@PublicEvolving
public final class CompactionOptions {
    @Internal public static final String PREFIX = "variant-compaction.";

    public static final ConfigOption<Boolean> WATCH =
            ConfigOptions.key(PREFIX + "watch")
                    .booleanType()
                    .defaultValue(false)
                    .withDescription("Keep running, and compact files as they arrive.");

    public static final ConfigOption<MemorySize> TARGET_SIZE =
            ConfigOptions.key(PREFIX + "target-size")
                    .memoryType()
                    .defaultValue(MemorySize.ofMebiBytes(256))
                    .withDescription("Merge a partition's files when they add up to this size.");

    public static final ConfigOption<Duration> MAX_WAIT =
            ConfigOptions.key(PREFIX + "max-wait")
                    .durationType()
                    .defaultValue(Duration.ofMinutes(10))
                    .withDescription("When watching, merge less once a file has waited this long.");

    public static final ConfigOption<Duration> SCAN_INTERVAL =
            ConfigOptions.key(PREFIX + "scan-interval")
                    .durationType()
                    .defaultValue(Duration.ofSeconds(10))
                    .withDescription("When watching, the pause between two listings.");

    public static final ConfigOption<String> SORT_BY =
            ConfigOptions.key(PREFIX + "sort-by")
                    .stringType()
                    .noDefaultValue()
                    .withDescription(
                            "The keys that order each output file, separated by ';'. A key is a"
                                    + " path, a column, or column:path.");

    public static final ConfigOption<Boolean> DELETE_SOURCE =
            ConfigOptions.key(PREFIX + "delete-source")
                    .booleanType()
                    .defaultValue(false)
                    .withDescription("Delete compacted inputs once the retention has passed.");

    public static final ConfigOption<Duration> RETENTION =
            ConfigOptions.key(PREFIX + "retention")
                    .durationType()
                    .defaultValue(Duration.ofDays(3))
                    .withDescription(
                            "How long a compacted input stays. On S3, the job that wrote it cannot"
                                    + " restore from a checkpoint whose files are gone.");

    /** Every option above. */
    public static final List<ConfigOption<?>> ALL =
            List.of(WATCH, TARGET_SIZE, MAX_WAIT, SCAN_INTERVAL, SORT_BY, DELETE_SOURCE, RETENTION);

    private CompactionOptions() {}

    /**
     * These options and the writer's. It leaves out the rest, which may hold credentials that do
     * not belong in a job's graph.
     */
    @Internal
    public static Configuration among(ReadableConfig options) {
        Configuration own = new Configuration();
        for (Map.Entry<String, String> option : options.toMap().entrySet()) {
            String key = option.getKey();
            if (key.startsWith(PREFIX) || key.startsWith(VariantParquetOptions.IDENTIFIER + ".")) {
                own.setString(key, option.getValue());
            }
        }
        return own;
    }

    /** Refuses bad values, and keys with this prefix that are not known. */
    @Internal
    public static void validate(Configuration options, List<ConfigOption<?>> known) {
        List<ConfigOption<?>> keys =
                known.stream()
                        .<ConfigOption<?>>map(
                                option ->
                                        ConfigOptions.key(option.key().substring(PREFIX.length()))
                                                .stringType()
                                                .noDefaultValue())
                        .toList();
        FormatOptions.validate(
                PREFIX.substring(0, PREFIX.length() - 1),
                Configuration.fromMap(ConfigurationUtils.getPrefixedKeyValuePairs(PREFIX, options)),
                keys,
                List.of());
        known.forEach(option -> withUnit(option, options));
    }

    /** Flink takes a bare number for bytes or milliseconds: a retention of 3 would keep nothing. */
    @Internal
    public static <T> T withUnit(ConfigOption<T> option, Configuration options) {
        T value = options.get(option);
        String text = options.getString(option.key(), "").strip();
        if ((value instanceof Duration || value instanceof MemorySize)
                && text.matches("0*[1-9]\\d*")) {
            throw new ValidationException(
                    "The value %s of '%s' needs a unit, as in %s."
                            .formatted(
                                    text,
                                    option.key(),
                                    text + (value instanceof Duration ? "d" : "mb")));
        }
        return value;
    }

    /** The {@code variant-parquet} options among the settings, without that prefix. */
    @Internal
    public static Configuration forWriter(Configuration settings) {
        return Configuration.fromMap(
                ConfigurationUtils.getPrefixedKeyValuePairs(
                        VariantParquetOptions.IDENTIFIER + ".", settings));
    }
}
