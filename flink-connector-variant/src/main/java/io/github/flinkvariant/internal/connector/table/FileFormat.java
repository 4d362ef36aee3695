package io.github.flinkvariant.internal.connector.table;

import static java.util.Objects.requireNonNull;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.input.Decompression;
import io.github.flinkvariant.internal.table.csv.CsvFormat;
import io.github.flinkvariant.internal.table.json.JsonFormat;
import io.github.flinkvariant.internal.table.records.FormatContext;
import io.github.flinkvariant.internal.table.records.FormatType;
import io.github.flinkvariant.internal.table.records.RecordBulkFormat;
import io.github.flinkvariant.internal.table.xml.XmlFormat;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** The formats that a file's name can stand for. */
public enum FileFormat {
    JSON(JsonFormat.TYPE, "json|jsonl|ndjson"),
    CSV(CsvFormat.TYPE, "csv|tsv"),
    XML(XmlFormat.TYPE, "xml"),
    PARQUET(null, "parquet");

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    private final @Nullable FormatType text;

    private final Pattern fileName;

    FileFormat(@Nullable FormatType text, String suffixes) {
        this.text = text;
        this.fileName = Pattern.compile("(?is).*\\.(" + suffixes + ")");
    }

    /** The prefixes of all formats' options. */
    public static String[] identifiers() {
        return Stream.of(values()).map(FileFormat::identifier).toArray(String[]::new);
    }

    /**
     * The format that all files with content are named as, as in {@code a.csv} or {@code
     * a.json.gz}.
     */
    public static Optional<FileFormat> namedByAll(Listing listing) {
        List<DataFile> files = listing.files();
        List<DataFile> withContent = files.stream().filter(file -> file.size() > 0).toList();
        List<DataFile> judged = withContent.isEmpty() ? files : withContent;
        return Stream.of(values())
                .filter(
                        format ->
                                judged.stream()
                                        .allMatch(file -> format.isNameOf(file.in(listing.root()))))
                .findFirst();
    }

    /** A name less its format's and its compression's suffix, if it has a format's. */
    public static String withoutSuffixes(Path file) {
        return Stream.of(values()).anyMatch(format -> format.isNameOf(file))
                ? Decompression.withoutSuffix(file.getName()).replaceFirst("\\.\\w+$", "")
                : file.getName();
    }

    public boolean isNameOf(Path file) {
        return fileName.matcher(Decompression.withoutSuffix(file.getName())).matches();
    }

    public String identifier() {
        return text == null ? VariantParquetOptions.IDENTIFIER : text.identifier();
    }

    /** This format's options among those of a command, without their prefix. */
    public Configuration optionsIn(Configuration all) {
        return Configuration.fromMap(
                ConfigurationUtils.getPrefixedKeyValuePairs(identifier() + ".", all));
    }

    /** Reads whole files of text into these columns. */
    public RecordBulkFormat textReader(
            RowType columns, Configuration options, RecordBulkFormat.Listener listener) {
        return new RecordBulkFormat(
                textType().create(FormatContext.of(identifier(), columns, options, ZoneOffset.UTC)),
                InternalTypeInfo.of(columns),
                listener,
                false);
    }

    /** How its records are read. Parquet has none. */
    private FormatType textType() {
        return requireNonNull(text);
    }
}
