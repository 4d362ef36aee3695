package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Settings;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Turns JSON, CSV, XML or Parquet into shredded Parquet files, all of it or none. */
@Command(
        name = "ingest",
        header = "Turn JSON, CSV, XML or Parquet into shredded Parquet files.",
        description =
                "Each record becomes a row of the VARIANT column v. After a failure, the same command is safe to run again.",
        footer = {
            "  flink-variant ingest events.jsonl lake",
            "  flink-variant ingest events.jsonl db.events --warehouse wh",
            "  flink-variant ingest books.xml lake -o variant-xml.row-tag=book",
            "  flink-variant ingest old-lake lake --json-column payload",
            "  cat more.jsonl | flink-variant ingest - lake --append",
            "  flink-variant ingest logs by-type \\",
            "      --partition-by \"type=VARIANT_GET(v, '$$.type', 'STRING')\"",
            "  flink-variant ingest array.json rows -o 'variant-json.records-path=$$[*]'"
        })
public final class IngestCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "INPUT",
            description = "A file, a directory, or - for standard input.")
    String input = "";

    @Parameters(
            index = "1",
            paramLabel = "OUTPUT",
            description = "The directory to write to, or DATABASE.TABLE in a catalog.")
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

    @ArgGroup @Nullable CatalogChoice catalog;

    @Mixin InputOptions reading = new InputOptions();

    @Mixin Settings settings = new Settings();

    public IngestCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws Exception {
        Configuration configuration = settings.load(FileFormat.identifiers());
        JobCounts.attachTo(configuration);
        BadRecordFile kept = badRecords == null ? null : new BadRecordFile(badRecords);
        IngestJob job =
                new IngestJob(
                        configuration, reading.sourceFor(input, configuration, kept), partitionBy);
        IngestRun run = new IngestRun(console, job, input, output, append, kept);
        if (catalog == null) {
            new DirectoryIngest(run).ingest();
        } else {
            new TableIngest(run, catalog, configuration).ingest();
        }
        return 0;
    }
}
