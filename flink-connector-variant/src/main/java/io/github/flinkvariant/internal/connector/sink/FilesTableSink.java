package io.github.flinkvariant.internal.connector.sink;

import io.github.flinkvariant.internal.cast.SessionZone;
import io.github.flinkvariant.internal.connector.listing.PartitionValues;
import io.github.flinkvariant.table.files.VariantFilesOptions;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil.TableFactoryHelper;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.jspecify.annotations.Nullable;

/** The writing half of the {@code variant-files} connector. */
@Internal
public final class FilesTableSink
        implements DynamicTableSink, SupportsPartitioning, SupportsOverwrite {
    private final DynamicTableFactory.Context table;
    private final Configuration options;
    private final SinkFormat format;
    private final Path root;
    private final RowPartitioner partitions;
    private Map<String, String> staticPartition = Map.of();
    private boolean overwrite;

    private FilesTableSink(
            DynamicTableFactory.Context table, Configuration options, SinkFormat format) {
        this.table = table;
        this.options = options;
        this.format = format;
        this.root = new Path(options.get(VariantFilesOptions.PATH));
        this.partitions =
                new RowPartitioner(
                        (RowType) table.getPhysicalRowDataType().getLogicalType(),
                        table.getCatalogTable().getPartitionKeys(),
                        options.getOptional(VariantFilesOptions.PARTITION_DEFAULT_NAME)
                                .orElse(PartitionNames.NULL));
    }

    public static FilesTableSink create(
            DynamicTableFactory.Context table, TableFactoryHelper helper) {
        return new FilesTableSink(
                table,
                Configuration.fromMap(helper.getOptions().toMap()),
                SinkFormat.discover(helper));
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        return ChangelogMode.insertOnly();
    }

    @Override
    public void applyStaticPartition(Map<String, String> partition) {
        staticPartition = new TreeMap<>(partition);
    }

    @Override
    public void applyOverwrite(boolean overwrite) {
        this.overwrite = overwrite;
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        if (overwrite && !context.isBounded()) {
            throw new ValidationException(
                    "INSERT OVERWRITE needs batch mode. Set 'execution.runtime-mode' to 'batch'.");
        }
        FileLayout layout =
                new FileLayout(
                        partitions,
                        format.encoding(
                                context,
                                TypeConversions.fromLogicalToDataType(partitions.storedType())),
                        positive(VariantFilesOptions.SINK_ROLLING_POLICY_FILE_SIZE),
                        SpillDirectories.of(table.getConfiguration()));
        SuccessFiles markers = SuccessFiles.of(root, partitions.names(), options);
        return new DataStreamSinkProvider() {
            @Override
            public DataStreamSink<?> consumeDataStream(
                    ProviderContext provider, DataStream<RowData> rows) {
                boolean checkpoints =
                        rows.getExecutionEnvironment()
                                .getCheckpointConfig()
                                .isCheckpointingEnabled();
                Completion completion =
                        new Completion(
                                context.isBounded() || !checkpoints,
                                partitions.partitionOf(staticPartition).orElse(null),
                                overwrite ? newOverwrite() : null,
                                markers);
                return write(
                        rows,
                        new DirectorySink(
                                root, layout, format.suffix(), compaction(layout), completion),
                        context.isBounded());
            }

            @Override
            public Optional<Integer> getParallelism() {
                return options.getOptional(VariantFilesOptions.SINK_PARALLELISM);
            }
        };
    }

    @Override
    public DynamicTableSink copy() {
        FilesTableSink copy = new FilesTableSink(table, options, format);
        copy.staticPartition = staticPartition;
        copy.overwrite = overwrite;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return VariantFilesOptions.IDENTIFIER;
    }

    private DataStreamSink<?> write(DataStream<RowData> rows, DirectorySink sink, boolean batch) {
        DataStream<RowData> input = rows;
        if (options.get(VariantFilesOptions.SINK_SHUFFLE_BY_PARTITION)
                && partitions.partitionOf(staticPartition).isEmpty()) {
            // Not left as a keyed stream, which batch mode would sort.
            input =
                    new DataStream<>(
                            rows.getExecutionEnvironment(),
                            rows.keyBy(partitions, Types.STRING).getTransformation());
        }
        DataStreamSink<RowData> output =
                input.sinkTo(sink)
                        .name(table.getObjectIdentifier().asSummaryString())
                        .uid(batch ? UUID.randomUUID().toString() : uid());
        Integer parallelism = options.get(VariantFilesOptions.SINK_PARALLELISM);
        if (parallelism == null) {
            output.getTransformation().setParallelism(rows.getParallelism(), false);
            return output;
        }
        // An operator's generated id depends on whether the next is chained to it, which would
        // otherwise depend on whether the job's parallelism happens to equal the sink's.
        return output.setParallelism(parallelism).disableChaining();
    }

    /** Savepoints find the sink's state by this, so it must never change. */
    private String uid() {
        return options.getOptional(VariantFilesOptions.SINK_UID)
                .orElse("variant-files " + root + " " + staticPartition);
    }

    private @Nullable AutoCompaction compaction(FileLayout layout) {
        if (!options.get(VariantFilesOptions.AUTO_COMPACTION)) {
            return null;
        }
        long size =
                options.contains(VariantFilesOptions.COMPACTION_FILE_SIZE)
                        ? positive(VariantFilesOptions.COMPACTION_FILE_SIZE)
                        : layout.fileSize();
        return new AutoCompaction(size, layout.encoding().compactor());
    }

    private long positive(ConfigOption<MemorySize> option) {
        long bytes = options.get(option).getBytes();
        if (bytes == 0) {
            throw new ValidationException(
                    "Invalid option '%s': it must be more than 0.".formatted(option.key()));
        }
        return bytes;
    }

    private Overwrite newOverwrite() {
        return new Overwrite(
                root,
                partitions.types(),
                new PartitionValues(
                        partitions.nullName(), SessionZone.of(table.getConfiguration())));
    }
}
