package io.github.flinkvariant.iceberg;

import static org.apache.flink.configuration.ConfigOptions.key;

import io.github.flinkvariant.compaction.CompactionOptions;
import java.time.Duration;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.configuration.ConfigOption;

/**
 * The settings that the compaction of a table has beyond {@link CompactionOptions}. Each can be a
 * table's property or a hint.
 */
@PublicEvolving
public final class TableCompactionOptions {
    public static final ConfigOption<Boolean> COMPACTION =
            key("compaction")
                    .booleanType()
                    .defaultValue(false)
                    .withDescription("Whether a streaming job compacts the table that it writes.");

    public static final ConfigOption<Duration> EXPIRE =
            key(CompactionOptions.PREFIX + "expire")
                    .durationType()
                    .noDefaultValue()
                    .withDescription("Also expire the snapshots that are older than this.");

    private TableCompactionOptions() {}
}
