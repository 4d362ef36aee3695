package io.github.flinkvariant.internal.iceberg.procedure;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.ProcedureHint;
import org.apache.flink.table.procedure.ProcedureContext;
import org.apache.flink.table.procedures.Procedure;
import org.apache.flink.types.Row;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;

/** {@code CALL lake.sys.expire('db.events', '7 d')}. It runs in the client, as it reads no rows. */
public final class ExpireProcedure implements Procedure {
    private final Procedures catalog;

    ExpireProcedure(Procedures catalog) {
        this.catalog = catalog;
    }

    @ProcedureHint(
            arguments = {
                @ArgumentHint(name = "table_name", type = @DataTypeHint("STRING")),
                @ArgumentHint(name = "older_than", type = @DataTypeHint("STRING")),
                @ArgumentHint(
                        name = "orphans_older_than",
                        type = @DataTypeHint("STRING"),
                        isOptional = true)
            },
            output = @DataTypeHint("ROW<snapshots_expired INT, files_deleted INT>"))
    public Row[] call(
            ProcedureContext context,
            @Nullable String table,
            @Nullable String olderThan,
            @Nullable String orphansOlderThan)
            throws IOException {
        Duration age = duration("older_than", String.valueOf(olderThan));
        Duration orphanAge =
                orphansOlderThan == null
                        ? Expiry.ORPHAN_AGE
                        : duration("orphans_older_than", orphansOlderThan);
        try (TableLoader loader = catalog.open(table)) {
            Expiry.Removed removed = Expiry.run(loader.loadTable(), age, orphanAge);
            return new Row[] {Row.of(removed.snapshots(), removed.files())};
        }
    }

    private static Duration duration(String argument, String text) {
        ConfigOption<Duration> option = ConfigOptions.key(argument).durationType().noDefaultValue();
        return CompactionOptions.withUnit(option, Configuration.fromMap(Map.of(argument, text)));
    }
}
