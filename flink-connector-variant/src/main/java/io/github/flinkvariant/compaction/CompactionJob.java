package io.github.flinkvariant.compaction;

import io.github.flinkvariant.internal.compaction.CompactionSource;
import io.github.flinkvariant.internal.compaction.Landing;
import io.github.flinkvariant.internal.compaction.Ledger;
import io.github.flinkvariant.internal.compaction.rewrite.SortOrder;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.ManagedTables;
import io.github.flinkvariant.internal.connector.publish.Workspace;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.table.parquet.ParquetWriterFactory;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;

/**
 * A Flink job that moves the rows of a landing directory's files into few large files of a serving
 * directory, each row exactly once.
 *
 * <pre>{@code
 * Configuration options = new Configuration().set(CompactionOptions.WATCH, true);
 * CompactionJob.addTo(environment, landing, serving, options);
 * environment.execute();
 * }</pre>
 */
@PublicEvolving
public final class CompactionJob {
    private CompactionJob() {}

    /** For {@code flink run}. Takes FROM and TO, and its options from Flink's configuration. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 2) {
            throw new ValidationException(
                    "Give the two directories FROM and TO. Options stand before the jar, as in"
                            + " -Dvariant-compaction.watch=true.");
        }
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment();
        addTo(
                environment,
                new Path(arguments[0]),
                new Path(arguments[1]),
                environment.getConfiguration());
        environment.execute("Compact " + arguments[0]);
    }

    /**
     * Adds the job's operators, which run with the environment's parallelism.
     *
     * @param options {@link CompactionOptions}, and the writer's options with their prefix {@code
     *     variant-parquet.}; all other keys are ignored
     * @throws ValidationException for a bad option, a sort key that no row has, or directories that
     *     cannot work
     */
    public static void addTo(
            StreamExecutionEnvironment environment, Path from, Path to, ReadableConfig options)
            throws IOException {
        Configuration own = CompactionOptions.among(options);
        validate(own);
        SortOrder order = SortOrder.parse(own.get(CompactionOptions.SORT_BY, ""));
        Path landing = DataFiles.absolute(from);
        Path serving = DataFiles.absolute(to);
        checkDirectories(landing, serving, own.get(CompactionOptions.WATCH));
        if (!order.isEmpty()) {
            order.checkAgainst(filesIn(landing, serving));
        }
        environment
                .fromSource(
                        new CompactionSource(landing, serving, own),
                        WatermarkStrategy.noWatermarks(),
                        "Compaction",
                        Types.VOID)
                .uid("variant-compaction " + serving)
                .sinkTo(new DiscardingSink<>());
    }

    private static List<InputFile> filesIn(Path... directories) throws IOException {
        List<InputFile> files = new ArrayList<>();
        for (Path directory : directories) {
            for (DataFile file : DataFiles.list(directory)) {
                files.add(new FlinkInputFile(file.in(directory), file.size()));
            }
        }
        return files;
    }

    private static void validate(Configuration options) {
        CompactionOptions.validate(options, CompactionOptions.ALL);
        // Options for one column can only be checked against the files' columns.
        Configuration writer = CompactionOptions.forWriter(options);
        writer.keySet().stream()
                .filter(key -> key.startsWith("fields."))
                .forEach(writer::removeKey);
        ParquetWriterFactory.of(RowType.of(new VariantType()), writer);
    }

    private static void checkDirectories(Path from, Path to, boolean watch) throws IOException {
        if (DataFiles.overlap(from, to)) {
            throw new ValidationException(
                    "FROM and TO may not overlap: a plain directory cannot swap files atomically,"
                            + " so its readers would see rows twice or not at all.");
        }
        for (Path directory : List.of(from, to)) {
            if (DataFiles.isFile(directory)) {
                throw new ValidationException(directory + " is a file, not a directory.");
            }
            ManagedTables.refuseAtOrAbove(directory);
        }
        // On an object store, a directory is gone once its files are.
        boolean mayBeMissing = watch || !Ledger.workspace(to).list(Workspace.Area.RUNS).isEmpty();
        if (!mayBeMissing && !from.getFileSystem().exists(from)) {
            throw new ValidationException(from + " does not exist.");
        }
        // Each scan checks this too, but the first comes after TO has been tied to this FROM.
        Landing.list(from, to);
    }
}
