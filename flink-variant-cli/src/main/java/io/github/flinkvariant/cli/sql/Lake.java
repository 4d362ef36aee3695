package io.github.flinkvariant.cli.sql;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.compaction.Columns;
import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.compaction.DataFiles;
import io.github.flinkvariant.parquet.read.ParquetFile;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.utils.PartitionPathUtils;

/** The Parquet files at a path, as a table: columns from the footers, partitions from the names. */
public record Lake(Path root, List<DataFile> files) {
    /** The partition value for NULL, and for blanks, which no directory name can hold. */
    public static final String NO_VALUE =
            FileSystemConnectorOptions.PARTITION_DEFAULT_NAME.defaultValue();

    /** Refuses a path without files. */
    public static Lake at(String location) throws IOException {
        Path root = Locations.existing(location);
        List<DataFile> files = DataFiles.list(root);
        if (files.isEmpty()) {
            throw new CommandException(location + " holds no files.");
        }
        return new Lake(root, files);
    }

    /** The keys of the {@code key=value} directories, which must be the same for all files. */
    public List<String> partitionKeys() {
        List<String> keys = partitionKeys(files.get(0));
        for (DataFile file : files) {
            if (!partitionKeys(file).equals(keys)) {
                throw new CommandException(
                        "%s and %s are partitioned differently, so they cannot form one table."
                                .formatted(files.get(0).in(root), file.in(root)));
            }
        }
        return keys;
    }

    /** A {@code CREATE TABLE} statement, with some computed columns and format options added. */
    public String createTable(String name, List<String> computed, Map<String, String> options)
            throws IOException {
        if (root.getName().startsWith("_") || root.getName().startsWith(".")) {
            throw new CommandException(
                    "Flink skips names that start with a dot or an underscore, such as " + root);
        }
        List<String> keys = partitionKeys();
        List<String> columns = new ArrayList<>();
        for (RowType.RowField field : columns().getFields()) {
            if (!keys.contains(field.getName())) {
                String type = field.getType().copy(true).asSerializableString();
                columns.add(
                        SqlText.identifier(field.getName())
                                + " "
                                + type.replaceFirst("^VARCHAR\\(2147483647\\)$", "STRING"));
            }
        }
        keys.forEach(key -> columns.add(SqlText.identifier(key) + " STRING"));
        columns.addAll(computed);

        Map<String, String> with = new LinkedHashMap<>();
        with.put("connector", "filesystem");
        with.put("path", root.toString());
        with.put("format", VariantParquetOptions.IDENTIFIER);
        if (files.stream().anyMatch(file -> file.partition().contains("=" + NO_VALUE + "/"))) {
            // Flink's source fails on the partition that stands for NULL, so it is read as text.
            with.put(FileSystemConnectorOptions.PARTITION_DEFAULT_NAME.key(), "__UNUSED__");
        }
        with.putAll(options);
        return "CREATE TABLE %s (\n  %s\n)%s WITH (\n  %s\n)"
                .formatted(
                        SqlText.identifier(name),
                        String.join(",\n  ", columns),
                        keys.isEmpty()
                                ? ""
                                : keys.stream()
                                        .map(SqlText::identifier)
                                        .collect(
                                                Collectors.joining(", ", " PARTITIONED BY (", ")")),
                        with.entrySet().stream()
                                .map(
                                        option ->
                                                SqlText.literal(option.getKey())
                                                        + " = "
                                                        + SqlText.literal(option.getValue()))
                                .collect(Collectors.joining(",\n  ")));
    }

    private RowType columns() throws IOException {
        RowType columns = new RowType(List.of());
        for (DataFile file : files) {
            try (ParquetFile parquet = ParquetFile.open(file.in(root), file.size())) {
                RowType union = Columns.union(columns, parquet.rowType());
                if (union == null) {
                    throw new CommandException(
                            "%s has the columns %s,\nwhich conflict with those of earlier files: %s"
                                    .formatted(file.in(root), parquet.rowType(), columns));
                }
                columns = union;
            }
        }
        return columns;
    }

    /** Directories after the first that is no {@code key=value} are only a way to group files. */
    private static List<String> partitionKeys(DataFile file) {
        return Arrays.stream(file.partition().split("/"))
                .takeWhile(directory -> directory.matches("[^=]+=.+"))
                .map(directory -> directory.substring(0, directory.indexOf('=')))
                .map(PartitionPathUtils::unescapePathName)
                .toList();
    }
}
