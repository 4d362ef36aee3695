package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.catalog.NamedTable;
import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Progress;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.cli.embedded.Settings;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.connector.table.TableDefinition;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what some files hold, how well it is shredded, and how it has drifted. */
@Command(
        name = "inspect",
        header = "Show the paths in some files, how they are shredded, and how they drift.",
        description =
                "Reads every footer of any writer's Parquet, and a sample of the rows. Of JSON, CSV or XML, shows how it would be shredded. With --by it reads every row, and exits with 4 if the last period has a change.",
        footer = {
            "  flink-variant inspect lake",
            "  flink-variant inspect events.jsonl --path '$.user' --depth 1",
            "  flink-variant inspect lake --by dt --last 30 --json",
            "  flink-variant inspect lake --ddl > lake.sql"
        })
public final class InspectCommand implements Callable<Integer> {
    private static final int DRIFTED = 4;

    private final Console console;

    @Parameters(
            paramLabel = "PATH",
            description = "A file, a directory, or DATABASE.TABLE in a catalog.")
    String path = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Read PATH as json, csv, xml or parquet, whatever its names.")
    @Nullable FileFormat format;

    @Mixin Scope scope = new Scope();

    @ArgGroup(exclusive = false)
    @Nullable DriftOptions drift;

    @ArgGroup Form form = new Form();

    @ArgGroup @Nullable CatalogChoice catalog;

    @Mixin Settings settings = new Settings();

    /** The forms of output other than the tree. */
    static final class Form {
        @Option(names = "--json", description = "Print JSON, for scripts.")
        boolean json;

        @Option(
                names = "--ddl",
                description = "Print a CREATE TABLE with a column for each common path.")
        boolean ddl;
    }

    public InspectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Configuration configuration = settings.load(FileFormat.identifiers());
        scope.check();
        if (form.ddl && drift != null) {
            throw new CommandException("--ddl and --by cannot be used together.");
        }
        return catalog == null
                ? inspectFiles(Locations.lake(path), configuration)
                : inspectTable(catalog);
    }

    private int inspectFiles(Lake lake, Configuration configuration) throws IOException {
        FileFormat chosen = format == null ? lake.format() : format;
        if (drift != null) {
            TextRecords text =
                    chosen == FileFormat.PARQUET ? null : new TextRecords(chosen, configuration);
            return report(
                    new Drift(lake.root(), text, Map.of()),
                    drift.by,
                    drift.periods(lake, Settings.timeZone(configuration), console));
        }
        Survey survey =
                chosen == FileFormat.PARQUET
                        ? Survey.of(lake.root(), lake.files(), scope)
                        : tryOut(lake, new TrialFile(chosen, configuration));
        return report(
                survey,
                () -> {
                    if (form.ddl) {
                        printDdl(
                                lake,
                                new TableDefinition(lake, chosen, configuration.toMap()),
                                survey);
                    } else {
                        print(survey, null);
                    }
                });
    }

    /** The types of a DDL must hold every value. */
    private Survey tryOut(Lake lake, TrialFile trial) throws IOException {
        if (form.ddl) {
            return trial.ofAll(lake, scope);
        }
        Survey survey = trial.ofSample(lake, scope);
        console.note(
                "This is how %s would be shredded into one file."
                        .formatted(trial.isComplete() ? "the records" : "a sample of the records"));
        return survey;
    }

    private int inspectTable(CatalogChoice catalog) throws IOException {
        if (form.ddl) {
            throw new CommandException(
                    "--ddl is for directories: an Iceberg table cannot have computed columns.");
        }
        catalog.checkExists();
        try (NamedTable named = catalog.table(path)) {
            SnapshotFiles table = new SnapshotFiles(named.load());
            if (table.partitions().isEmpty()) {
                throw new CommandException(path + " holds no files.");
            }
            if (drift != null) {
                return report(
                        new Drift(table.root(), null, table.columnNames()),
                        drift.by,
                        drift.periods(table, console));
            }
            Survey survey =
                    Survey.of(table.root(), List.copyOf(table.partitions().keySet()), scope);
            return report(survey, () -> print(survey, table.upkeep()));
        }
    }

    private int report(Drift history, String by, List<Period> periods) throws IOException {
        try (Progress progress = new Progress(console, InstantSource.system())) {
            history.read(periods, progress);
        }
        if (history.periods().isEmpty()) {
            throw new CommandException(
                    "No period of "
                            + path
                            + " has rows. Expired snapshots and compactions are no periods.");
        }
        if (!history.hasPathOf(scope) && !history.omitsPaths()) {
            throw new CommandException(
                    "No VARIANT has the path " + scope.under() + ", unless as a map's key.");
        }
        DriftReport report = new DriftReport(by, history.periods(), history.findings(scope));
        if (form.json) {
            console.out().println(report.json());
        } else {
            report.printText(console.out());
        }
        if (history.omitsPaths()) {
            console.note("There are too many paths, so some are not compared.");
        }
        return report.changesInLastPeriod() > 0 ? DRIFTED : ExitCode.OK;
    }

    /** Prints a survey in some form, and then what it lacks. */
    private int report(Survey survey, ThrowingRunnable<IOException> printing) throws IOException {
        if (survey.fileSizes().isEmpty()) {
            throw new CommandException(survey.unreadable().get(0));
        }
        if (!survey.has(scope.under())) {
            throw new CommandException(
                    scope.under() + " is neither shredded nor in a tenth of the rows.");
        }
        printing.run();
        for (ColumnSurvey column : survey.columns()) {
            if (column.omitsPaths()) {
                String name = Excerpts.quote(column.name());
                console.note("The column " + name + " has too many paths, so some are left out.");
            }
        }
        survey.unreadable().forEach(reason -> console.note("flink-variant: " + reason));
        return survey.unreadable().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void print(Survey survey, @Nullable Upkeep upkeep) {
        if (form.json) {
            console.out().println(JsonReport.of(survey, upkeep));
        } else {
            new TextReport(survey, upkeep, console.out()).print();
        }
    }

    private void printDdl(Lake lake, TableDefinition table, Survey survey) throws IOException {
        ComputedColumns.of(survey, lake).forEach(table::addComputedColumn);
        String name = FileFormat.withoutSuffixes(lake.root());
        String ddl = table.createTable(name) + ";";
        ddl.lines().map(Excerpts::escape).forEach(console.out()::println);
    }
}
