package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.internal.connector.publish.Load;
import io.github.flinkvariant.internal.connector.publish.OutputFile;
import io.github.flinkvariant.internal.connector.table.SqlText;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.catalog.ObjectPath;

/** Prints what a run has written, and what to try on it. */
record Summary(String output, PrintWriter out) {
    /** The rows that a run has added, and their files. */
    record Written(long rows, long files, long bytes) {}

    void printForDirectory(Path directory, Load load) {
        printCounts(
                new Written(load.rows(), load.outputs().size(), load.totalSize()),
                load.source().badRecords(),
                load.source().badRecordFile());
        if (load.rows() == 0) {
            return;
        }
        OutputFile largest =
                Collections.max(load.outputs(), Comparator.comparingLong(OutputFile::size));
        Hints hints = Hints.from(largest.in(directory), largest.size());
        if (hints.rowsAreArrays()) {
            out.println(
                    "Each row is a whole array. For a row from each element, ingest with -o 'variant-json.records-path=$[*]'.");
        }
        hints.wrapperKey()
                .ifPresent(
                        key ->
                                out.printf(
                                        "The one row holds a list. For a row from each element, ingest with -o 'variant-json.records-path=$.%s[*]', or XML with -o variant-xml.row-tag=%<s.%n",
                                        key));
        if (output.matches("\\w+\\.\\w+")) {
            out.println(
                    output
                            + " is a directory. For a table of that name, add --warehouse or --catalog.");
        }
        printCommands(
                shellWord(output),
                "--table " + shellWord("lake=" + output) + " -e \"" + hints.query() + "\"");
    }

    void printForTable(
            CatalogChoice catalog,
            ObjectPath table,
            Written written,
            long badRecords,
            String badRecordFile) {
        printCounts(written, badRecords, badRecordFile);
        String where =
                catalog.arguments().stream()
                        .map(Summary::shellWord)
                        .collect(Collectors.joining(" "));
        String name =
                SqlText.identifier(table.getDatabaseName())
                        + "."
                        + SqlText.identifier(table.getObjectName());
        printCommands(
                shellWord(output) + " " + where,
                where + " -e " + shellWord("SELECT v FROM " + name + " LIMIT 3"));
    }

    private void printCounts(Written written, long badRecords, String badRecordFile) {
        String records = Units.count(badRecords, "bad record");
        String bad =
                badRecordFile.isEmpty()
                        ? " Skipped " + records + "."
                        : " Kept " + records + " in " + Excerpts.escape(badRecordFile) + ".";
        out.printf(
                "Wrote %s to %s: %s, %s.%s%n",
                Units.count(written.rows, "row"),
                Excerpts.escape(output),
                Units.count(written.files, "file"),
                Units.bytes(written.bytes),
                badRecords == 0 ? "" : bad);
    }

    private void printCommands(String inspectArguments, String sqlArguments) {
        String command = shellWord(System.getProperty("flinkvariant.command", "flink-variant"));
        out.printf("%nTry:%n");
        out.printf("  %s inspect %s%n", command, inspectArguments);
        out.printf("  %s sql %s%n", command, sqlArguments);
    }

    /** Quotes text for a POSIX shell, where it needs that. */
    private static String shellWord(String text) {
        return text.matches("[\\w./:=@+-]+")
                ? text
                : "'" + Excerpts.escape(text).replace("'", "'\\''") + "'";
    }
}
