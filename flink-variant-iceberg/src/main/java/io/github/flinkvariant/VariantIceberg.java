package io.github.flinkvariant;

import io.github.flinkvariant.internal.iceberg.catalog.CatalogSpec;
import io.github.flinkvariant.internal.iceberg.catalog.VariantIcebergCatalog;
import io.github.flinkvariant.internal.iceberg.compaction.job.CompactionTopology;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.iceberg.sink.TableSink;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.Table;
import org.jspecify.annotations.NullMarked;

/**
 * Builds the sink or the compaction of an Iceberg table for the DataStream API. Options mean the
 * same as in SQL, and are checked by the call that builds.
 *
 * <pre>{@code
 * rows.sinkTo(VariantIceberg.forTable(catalogOptions, "db.events").sink()).uid("events");
 * }</pre>
 */
@PublicEvolving
@NullMarked
public final class VariantIceberg {
    private final Map<String, String> catalogOptions;
    private final ObjectPath table;
    private final Map<String, String> options = new HashMap<>();

    private VariantIceberg(Map<String, String> catalogOptions, ObjectPath table) {
        this.catalogOptions = Map.copyOf(catalogOptions);
        this.table = table;
    }

    /**
     * For a table that exists.
     *
     * @param catalogOptions those of {@code CREATE CATALOG}. The catalog's name is {@code lake},
     *     unless they have a {@code catalog-name}.
     * @param table such as {@code db.events}
     */
    public static VariantIceberg forTable(Map<String, String> catalogOptions, String table) {
        return new VariantIceberg(catalogOptions, ObjectPath.fromString(table));
    }

    /** Overrides one of the table's properties for this sink, as a hint does in SQL. */
    public VariantIceberg option(String key, String value) {
        options.put(key, value);
        return this;
    }

    public VariantIceberg options(Map<String, String> values) {
        options.putAll(values);
        return this;
    }

    /** The type of the rows that the sink takes: the table's columns. */
    public RowType rowType() {
        return withCatalog(catalog -> FlinkTypes.of(catalog.loadTable(table).schema()));
    }

    /** A sink that commits at each checkpoint, and at the end of its input. It needs a uid. */
    public Sink<RowData> sink() {
        return withCatalog(
                catalog -> {
                    Table loaded = catalog.loadTable(table);
                    return TableSink.of(
                            catalog.tableLoader(table),
                            loaded,
                            FlinkTypes.of(loaded.schema()),
                            options,
                            Map.of());
                });
    }

    /**
     * Makes the environment's job a compaction of the table. It runs in streaming mode, with the
     * environment's parallelism and without checkpoints, so it should be the job's only work.
     */
    public void addCompactionTo(StreamExecutionEnvironment environment) {
        withCatalog(
                catalog -> {
                    CompactionTopology.addJob(
                            environment,
                            catalog.tableLoader(table),
                            catalog.loadTable(table),
                            Configuration.fromMap(options));
                    return environment;
                });
    }

    private <T> T withCatalog(Function<VariantIcebergCatalog, T> action) {
        Catalog catalog = VariantIcebergCatalog.of(CatalogSpec.EMBEDDED_NAME, catalogOptions);
        try {
            return action.apply((VariantIcebergCatalog) catalog);
        } finally {
            catalog.close();
        }
    }
}
