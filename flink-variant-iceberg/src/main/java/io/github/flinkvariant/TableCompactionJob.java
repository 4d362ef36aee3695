package io.github.flinkvariant;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import java.util.Map;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.NullMarked;

/**
 * Compacts an Iceberg table, for {@code flink run}. From Java, use {@link
 * VariantIceberg#addCompactionTo}.
 */
@PublicEvolving
@NullMarked
public final class TableCompactionJob {
    private static final String CATALOG_PREFIX = VariantIcebergOptions.IDENTIFIER + ".";

    private TableCompactionJob() {}

    /**
     * Takes the table's name. Its options come from Flink's configuration, where those of the
     * catalog have the prefix {@code variant-iceberg.}.
     */
    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment();
        Configuration settings = Configuration.fromMap(environment.getConfiguration().toMap());
        Map<String, String> catalog =
                ConfigurationUtils.getPrefixedKeyValuePairs(CATALOG_PREFIX, settings);
        if (arguments.length != 1 || catalog.isEmpty()) {
            throw new ValidationException(
                    "Give DATABASE.TABLE after the jar, and the catalog's options before it, as in -D"
                            + CATALOG_PREFIX
                            + "uri=http://catalog:8181.");
        }
        VariantIceberg.forTable(catalog, arguments[0])
                .options(CompactionOptions.among(settings).toMap())
                .addCompactionTo(environment);
        environment.execute("Compact " + arguments[0]);
    }
}
