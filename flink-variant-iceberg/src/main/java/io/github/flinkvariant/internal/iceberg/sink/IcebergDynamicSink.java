package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import io.github.flinkvariant.internal.iceberg.modify.Modification;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RowLevelModificationScanContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelDelete;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelUpdate;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.FlinkWriteConf;
import org.apache.iceberg.flink.FlinkWriteOptions;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;

/** {@code INSERT}, {@code DELETE} and {@code UPDATE} for a table of the catalog. */
public final class IcebergDynamicSink
        implements DynamicTableSink,
                SupportsPartitioning,
                SupportsOverwrite,
                SupportsRowLevelDelete,
                SupportsRowLevelUpdate {
    private final TableLoader loader;
    private final Supplier<Table> table;
    private final RowType rowType;
    private final Map<String, String> options;
    private Map<String, String> staticPartition = Map.of();
    private @Nullable Modification modification;

    /** The table is asked for late: {@code CREATE TABLE AS} makes the sink before the table. */
    public IcebergDynamicSink(
            TableLoader loader,
            Supplier<Table> table,
            RowType rowType,
            Map<String, String> options) {
        this.loader = loader;
        this.table = table;
        this.rowType = rowType;
        this.options = new HashMap<>(options);
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        Table current = requested.containsOnly(RowKind.INSERT) ? null : table.get();
        return current != null && UpsertPlan.upserts(current, options)
                ? UpsertPlan.changelogMode(current.schema())
                : ChangelogMode.insertOnly();
    }

    @Override
    public void applyStaticPartition(Map<String, String> partition) {
        staticPartition = Map.copyOf(partition);
    }

    @Override
    public void applyOverwrite(boolean overwrite) {
        if (overwrite) {
            options.put(FlinkWriteOptions.OVERWRITE_MODE.key(), "true");
        }
    }

    @Override
    public RowLevelDeleteInfo applyRowLevelDelete(@Nullable RowLevelModificationScanContext scan) {
        List<Column> columns = modify(Modification.DELETE, List.of());
        return new RowLevelDeleteInfo() {
            @Override
            public Optional<List<Column>> requiredColumns() {
                return Optional.of(columns);
            }
        };
    }

    @Override
    public RowLevelUpdateInfo applyRowLevelUpdate(
            List<Column> updated, @Nullable RowLevelModificationScanContext scan) {
        List<Column> columns = modify(Modification.UPDATE, updated);
        return new RowLevelUpdateInfo() {
            @Override
            public Optional<List<Column>> requiredColumns() {
                return Optional.of(columns);
            }
        };
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        Table current = table.get();
        Modification statement = modification;
        if (statement != null) {
            WriteSettings settings = WriteSettings.of(current, rowType, options);
            return (DataStreamSinkProvider)
                    (provider, rows) -> statement.apply(rows, loader, current, settings);
        }
        FlinkWriteConf conf = new FlinkWriteConf(current, options, new Configuration());
        if (conf.overwriteMode() && !context.isBounded()) {
            throw new ValidationException("INSERT OVERWRITE needs the batch runtime mode");
        }
        Sink<RowData> sink = TableSink.of(loader, current, rowType, options, staticPartition);
        Integer parallelism =
                Configuration.fromMap(options)
                        .getOptional(FactoryUtil.SINK_PARALLELISM)
                        .orElse(conf.writeParallelism());
        // A fixed uid keeps the commits that wait in a savepoint when the job around them changes.
        String name = current.name();
        String uid = name + conf.uidSuffix();
        return new DataStreamSinkProvider() {
            @Override
            public DataStreamSink<?> consumeDataStream(
                    ProviderContext provider, DataStream<RowData> rows) {
                DataStreamSink<RowData> added = rows.sinkTo(sink).uid(uid).name(name);
                added.getTransformation()
                        .setParallelism(
                                parallelism == null ? rows.getParallelism() : parallelism,
                                parallelism != null);
                return added;
            }

            @Override
            public Optional<Integer> getParallelism() {
                return Optional.ofNullable(parallelism);
            }
        };
    }

    @Override
    public DynamicTableSink copy() {
        IcebergDynamicSink copy = new IcebergDynamicSink(loader, table, rowType, options);
        copy.staticPartition = staticPartition;
        copy.modification = modification;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return VariantIcebergOptions.IDENTIFIER;
    }

    private List<Column> modify(Modification statement, List<Column> updated) {
        statement.check(table.get(), updated);
        modification = statement;
        return statement.columns(rowType);
    }
}
