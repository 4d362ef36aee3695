package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Failures;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Jobs;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.cli.embedded.Settings;
import io.github.flinkvariant.cli.sql.Lake;
import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.compaction.DataFiles;
import io.github.flinkvariant.table.json.BadRecordException;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Turns JSON into shredded Parquet files, all of it or none. */
@Command(
        name = "ingest",
        header = "Turn JSON into shredded Parquet files.",
        description =
                "Each record becomes a row of the VARIANT column v. A run that fails adds no file.",
        footer = {
            "  flink-variant ingest events.jsonl lake",
            "  cat more.jsonl | flink-variant ingest - lake --append",
            "  flink-variant ingest logs by-type \\",
            "      --partition-by \"type=VARIANT_GET(v, '$$.type', 'STRING')\"",
            "  flink-variant ingest array.json rows -o 'variant-json.records-path=$$[*]'"
        })
public final class IngestCommand implements Callable<Integer> {
    private static final String REMEDY =
            "To read on past bad records, keep them with --bad-records FILE, or skip them with -o variant-json.ignore-parse-errors=true.";

    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "INPUT",
            description = "A file, a directory, or - for standard input.")
    String input = "";

    @Parameters(index = "1", paramLabel = "OUTPUT", description = "The directory to write to.")
    String output = "";

    @Option(
            names = "--partition-by",
            paramLabel = "NAME=SQL",
            description = "Put rows into NAME=value directories, by an expression over v.")
    Map<String, String> partitionBy = new LinkedHashMap<>();

    @Option(names = "--append", description = "Add to an OUTPUT that already holds data.")
    boolean append;

    @Option(
            names = "--bad-records",
            paramLabel = "FILE",
            description = "Read on past bad records, and keep their text in this new file.")
    @Nullable String badRecords;

    @Mixin Settings settings = new Settings();

    public IngestCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws Exception {
        Configuration configuration =
                settings.load(VariantJsonOptions.IDENTIFIER, VariantParquetOptions.IDENTIFIER);
        JobCounts.attachTo(configuration);
        Path directory = Locations.of(output);
        checkOutput(directory);
        try (BadRecordFile kept =
                        badRecords == null ? null : new BadRecordFile(badRecords, directory);
                Staging staging = new Staging(directory)) {
            run(new IngestJob(configuration, partitionBy, kept), staging);
            // First, so that the good rows never land without the bad ones.
            if (kept != null) {
                kept.publish();
            }
            new Summary(output, directory, staging.publish(), badRecords).print(console.out());
        }
        return 0;
    }

    private void run(IngestJob job, Staging staging) throws Exception {
        try (Input json = Input.open(input, console)) {
            try {
                Jobs.run(
                        job.build(json, staging),
                        console,
                        progress ->
                                progress.update(
                                        JobCounts.get(CountingFormat.BYTES), json.textSize()));
            } catch (ExecutionException e) {
                String message = json.withOwnName(Failures.describe(e));
                throw new CommandException(
                        message.replace(" " + BadRecordException.REMEDY, "\n" + REMEDY), e);
            }
        }
    }

    private void checkOutput(Path directory) throws IOException {
        if (DataFiles.isFile(directory)) {
            throw new CommandException(output + " is a file, but OUTPUT must be a directory.");
        }
        List<DataFile> existing = DataFiles.list(directory);
        if (existing.isEmpty()) {
            return;
        }
        if (!append) {
            throw new CommandException(output + " already holds data. To add to it, use --append.");
        }
        List<String> keys = new Lake(directory, existing).partitionKeys();
        if (!keys.equals(List.copyOf(partitionBy.keySet()))) {
            throw new CommandException(
                    "%s is partitioned by %s, but the new files would be partitioned by %s."
                            .formatted(output, describe(keys), describe(partitionBy.keySet())));
        }
    }

    private static String describe(Collection<String> keys) {
        return keys.isEmpty() ? "nothing" : String.join(", ", keys);
    }
}
