package io.github.flinkvariant.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how INPUT is read. */
final class InputOptions {
    private static final byte[] PARQUET_MAGIC = "PAR1".getBytes(UTF_8);

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            order = 10,
            description =
                    "json, csv, xml or parquet. By default, what the files are named as, or else JSON.")
    @Nullable FileFormat format;

    @Option(
            names = "--json-column",
            paramLabel = "NAME",
            order = 11,
            description =
                    "Of Parquet input: parse this column as v, and keep the others as columns.")
    @Nullable String jsonColumn;

    /** Reads no pipe, so that a mistake in the options is reported before the pipe ends. */
    RowSource sourceFor(
            String input, Configuration configuration, @Nullable BadRecordFile badRecords)
            throws IOException {
        FileFormat chosen = format != null ? format : detect(input);
        // The options of Parquet are the output's, and those of JSON also serve --json-column.
        FileFormat text = jsonColumn != null ? FileFormat.JSON : chosen;
        if (jsonColumn != null && chosen != FileFormat.PARQUET) {
            throw new CommandException(
                    "--json-column needs Parquet input, but INPUT is read as " + chosen + ".");
        }
        for (FileFormat other : FileFormat.values()) {
            if (other != text
                    && other != FileFormat.PARQUET
                    && !other.optionsIn(configuration).keySet().isEmpty()) {
                throw new CommandException(
                        "An option is for %s, but INPUT is read as %s. Use --format to change that."
                                .formatted(other.identifier(), chosen));
            }
        }
        if (chosen != FileFormat.PARQUET) {
            return new TextSource(chosen, configuration, badRecords);
        }
        if (Input.isPipe(input) || badRecords != null) {
            throw new CommandException(
                    "Parquet input cannot come from a pipe, or be used with --bad-records.");
        }
        return new LakeSource(Locations.lake(input), jsonColumn, configuration);
    }

    private static FileFormat detect(String input) throws IOException {
        if (Input.isPipe(input)) {
            return FileFormat.JSON;
        }
        Listing listing = Locations.files(input);
        Path root = listing.root();
        List<DataFile> files = listing.files();
        Optional<FileFormat> named = FileFormat.namedByAll(listing);
        if (named.isPresent()) {
            return named.get();
        }
        DataFile largest = Collections.max(files, Comparator.comparingLong(DataFile::size));
        if (largest.size() > 0 && isParquet(largest.in(root))) {
            return FileFormat.PARQUET;
        }
        if (files.stream()
                .map(file -> file.in(root))
                .anyMatch(file -> FileFormat.CSV.isNameOf(file) || FileFormat.XML.isNameOf(file))) {
            throw new CommandException(
                    "The files of "
                            + input
                            + " are not all named as one format. Name it with --format.");
        }
        return FileFormat.JSON;
    }

    private static boolean isParquet(Path file) throws IOException {
        try (InputStream start = file.getFileSystem().open(file)) {
            return Arrays.equals(start.readNBytes(PARQUET_MAGIC.length), PARQUET_MAGIC);
        }
    }
}
