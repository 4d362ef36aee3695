package io.github.flinkvariant.cli.compact;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.catalog.NamedTable;
import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Jobs;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.cli.embedded.Settings;
import io.github.flinkvariant.compaction.CompactionJob;
import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.iceberg.TableCompactionOptions;
import io.github.flinkvariant.internal.iceberg.compaction.job.CompactionTopology;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the compaction of a directory or of a table on the embedded Flink. */
@Command(
        name = "compact",
        header = "Merge small Parquet files into large ones, and shred them anew.",
        description =
                "Copies a directory's rows to TO, or rewrites a table in place. Readers never see a row twice. It is safe to kill, and to run again.",
        footer = {
            "  flink-variant compact landing lake",
            "  flink-variant compact landing lake --watch --delete-source \\",
            "      --sort-by '$$.user.id'",
            "  flink-variant compact db.events --warehouse wh --expire 7d"
        })
public final class CompactCommand implements Callable<Integer> {
    private static final int RESTARTS_IN_A_ROW = 10;

    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "FROM",
            description = "Where the small files land, or DATABASE.TABLE in a catalog.")
    String from = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TO",
            description = "The directory that readers query.")
    @Nullable String to;

    @Option(names = "--watch", description = "Keep running, and compact files as they arrive.")
    @Nullable Boolean watch;

    @Option(
            names = "--target-size",
            paramLabel = "SIZE",
            description =
                    "Merge a partition's files when they add up to this (default: 256mb, or the table's own).")
    @Nullable String targetSize;

    @Option(
            names = "--max-wait",
            paramLabel = "TIME",
            description = "With --watch, merge less once a file is this old (default: 10min).")
    @Nullable String maxWait;

    @Option(
            names = "--sort-by",
            paramLabel = "PATH",
            description = "Order each output file by a path, a column, or column:path.")
    List<String> sortBy = new ArrayList<>();

    @Option(names = "--delete-source", description = "Delete inputs after the retention period.")
    @Nullable Boolean deleteSource;

    @Option(
            names = "--retention",
            paramLabel = "TIME",
            description =
                    "How long compacted inputs stay, so that their writer can restore"
                            + " (default: 3d).")
    @Nullable String retention;

    @Option(
            names = "--expire",
            paramLabel = "TIME",
            description = "Also expire a table's snapshots that are older than this.")
    @Nullable String expire;

    @ArgGroup @Nullable CatalogChoice catalog;

    @Mixin Settings settings = new Settings();

    public CompactCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws Exception {
        Configuration configuration = configuration();
        JobCounts.attachTo(configuration);
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
        if (catalog == null) {
            addDirectoryJob(environment, configuration);
        } else {
            addTableJob(environment, configuration, catalog);
        }

        Report report = new Report(console.out(), configuration);
        boolean watching = configuration.get(CompactionOptions.WATCH);
        try {
            Jobs.run(environment, console, watching ? Report::showBacklog : Report::showProgress);
        } catch (Exception e) {
            report.printAfterFailure();
            throw e;
        }
        if (catalog == null) {
            report.printForDirectory();
        } else {
            report.printForTable();
        }
        return 0;
    }

    private void addDirectoryJob(StreamExecutionEnvironment environment, Configuration options)
            throws IOException {
        if (to == null) {
            throw new CommandException(
                    "Give the directory TO, or name a table's catalog with --warehouse or --catalog.");
        }
        if (expire != null) {
            throw new CommandException(
                    "--expire is for tables. For a directory, see --delete-source.");
        }
        CompactionJob.addTo(environment, Locations.of(from), Locations.of(to), options);
    }

    private void addTableJob(
            StreamExecutionEnvironment environment, Configuration options, CatalogChoice catalog)
            throws IOException {
        if (to != null || deleteSource != null || retention != null) {
            throw new CommandException(
                    "A table is compacted in place, so it takes no TO, --delete-source or --retention. --expire deletes its old files.");
        }
        catalog.checkExists();
        try (NamedTable table = catalog.table(from)) {
            CompactionTopology.addJob(environment, table.loader(), table.load(), options);
        }
    }

    private Configuration configuration() throws IOException {
        Configuration configuration =
                settings.load(VariantParquetOptions.IDENTIFIER, "variant-compaction");
        set(configuration, CompactionOptions.WATCH, watch);
        set(configuration, CompactionOptions.TARGET_SIZE, targetSize);
        set(configuration, CompactionOptions.MAX_WAIT, maxWait);
        set(configuration, CompactionOptions.DELETE_SOURCE, deleteSource);
        set(configuration, CompactionOptions.RETENTION, retention);
        set(configuration, TableCompactionOptions.EXPIRE, expire);
        if (!sortBy.isEmpty()) {
            configuration.set(CompactionOptions.SORT_BY, String.join(";", sortBy));
        }
        if (configuration.get(CompactionOptions.WATCH)
                && !configuration.contains(RestartStrategyOptions.RESTART_STRATEGY)) {
            // Rides out a short outage, and still ends on a lasting one.
            configuration.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
            configuration.set(
                    RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS,
                    RESTARTS_IN_A_ROW);
        }
        return configuration;
    }

    /** As text, so that the job checks a flag as it does any other setting. */
    private static void set(Configuration options, ConfigOption<?> option, @Nullable Object value) {
        if (value != null) {
            options.setString(option.key(), value.toString());
        }
    }
}
