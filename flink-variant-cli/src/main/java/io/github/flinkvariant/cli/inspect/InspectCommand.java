package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.catalog.NamedTable;
import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.cli.embedded.Settings;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.connector.table.TableDefinition;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what some Parquet files hold, and how well it is shredded. */
@Command(
        name = "inspect",
        header = "Show what is in Parquet files, and how well it is shredded.",
        description = "Reads every footer, and a sample of the rows. Any writer's files will do.",
        footer = {"  flink-variant inspect lake", "  flink-variant inspect lake --ddl > lake.sql"})
public final class InspectCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "PATH",
            description = "A file, a directory, or DATABASE.TABLE in a catalog.")
    String path = "";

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
        settings.load();
        if (catalog != null) {
            return inspectTable(catalog);
        }
        Lake lake = Locations.lake(path);
        return report(Survey.of(lake.root(), lake.files()), null, form.ddl ? lake : null);
    }

    private int inspectTable(CatalogChoice catalog) throws IOException {
        if (form.ddl) {
            throw new CommandException(
                    "--ddl is for directories: an Iceberg table cannot have computed columns.");
        }
        catalog.checkExists();
        try (NamedTable named = catalog.table(path)) {
            SnapshotFiles table = SnapshotFiles.of(named.load());
            if (table.files().isEmpty()) {
                throw new CommandException(path + " holds no files.");
            }
            return report(Survey.of(table.root(), table.files()), table.upkeep(), null);
        }
    }

    /** Prints the DDL of {@code declared} if that is given, and otherwise the survey itself. */
    private int report(Survey survey, @Nullable Upkeep upkeep, @Nullable Lake declared)
            throws IOException {
        if (survey.fileSizes().isEmpty()) {
            throw new CommandException(survey.unreadable().get(0));
        }
        if (declared != null) {
            printDdl(declared, survey);
        } else if (form.json) {
            console.out().println(JsonReport.of(survey, upkeep));
        } else {
            new TextReport(survey, upkeep, console.out()).print();
        }
        for (ColumnSurvey column : survey.columns()) {
            if (column.omitsPaths()) {
                String name = Excerpts.quote(column.name());
                console.note("The column " + name + " has too many paths, so some are left out.");
            }
        }
        survey.unreadable().forEach(reason -> console.note("flink-variant: " + reason));
        return survey.unreadable().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void printDdl(Lake lake, Survey survey) throws IOException {
        TableDefinition table = new TableDefinition(lake, FileFormat.PARQUET, Map.of());
        ComputedColumns.of(survey, lake).forEach(table::addComputedColumn);
        String name = lake.root().getName().replaceFirst("\\.parquet$", "");
        String ddl = table.createTable(name) + ";";
        ddl.lines().map(Excerpts::escape).forEach(console.out()::println);
    }
}
