package io.github.flinkvariant.internal.connector.table;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.connector.listing.ManagedTables;
import io.github.flinkvariant.internal.connector.listing.PartitionDirectory;
import io.github.flinkvariant.internal.connector.listing.PartitionValues;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.Requests;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.internal.table.parquet.read.RowTypeUnion;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** One or more files as a table: columns from the footers, partitions from the names. */
@Internal
public record Lake(Listing listing) {
    /** The partition value for NULL, and for blanks, which no directory name can hold. */
    public static final String NO_VALUE =
            FileSystemConnectorOptions.PARTITION_DEFAULT_NAME.defaultValue();

    public Path root() {
        return listing.root();
    }

    public List<DataFile> files() {
        return listing.files();
    }

    /** Refuses a directory whose files include removed rows. One file by itself may be read. */
    void refuseIfManaged() throws IOException {
        if (!DataFiles.isFile(root())) {
            ManagedTables.refuseAtOrAbove(root());
            ManagedTables.refuseIn(listing);
        }
    }

    /** The keys of the {@code key=value} directories, which must be the same for all files. */
    public List<String> partitionKeys() {
        List<DataFile> files = filesWithContent();
        List<String> keys = partitionKeys(files.get(0));
        for (DataFile file : files) {
            if (!partitionKeys(file).equals(keys)) {
                throw new ValidationException(
                        "%s and %s are partitioned differently, so they cannot form one table."
                                .formatted(files.get(0).in(root()), file.in(root())));
            }
        }
        return keys;
    }

    /** The format that every file is named as, and otherwise Parquet. */
    public FileFormat format() {
        return FileFormat.namedByAll(listing).orElse(FileFormat.PARQUET);
    }

    /** The union of the Parquet files' columns. */
    public RowType columns() throws IOException {
        List<DataFile> files = filesWithContent();
        List<RowType> types = Requests.forEach(files, this::columnsOf);
        RowType columns = new RowType(List.of());
        for (int i = 0; i < files.size(); i++) {
            RowType union = RowTypeUnion.union(columns, types.get(i));
            if (union == null) {
                throw new ValidationException(
                        "%s has the columns %s,\nwhich conflict with those of earlier files: %s"
                                .formatted(
                                        files.get(i).in(root()),
                                        FileTypes.withoutNullTypes(types.get(i)),
                                        columns));
            }
            columns = union;
        }
        return (RowType) FileTypes.withoutNullTypes(columns);
    }

    private RowType columnsOf(DataFile file) throws IOException {
        try (ParquetFile parquet =
                ParquetFile.open(new FlinkInputFile(file.in(root()), file.size()))) {
            return FileTypes.withNullTypes(parquet);
        }
    }

    /** The source passes over empty files. Where there are no others, their names still count. */
    private List<DataFile> filesWithContent() {
        List<DataFile> files = files().stream().filter(file -> file.size() > 0).toList();
        return files.isEmpty() ? files() : files;
    }

    /** The values of a file's partition. */
    public static Map<String, @Nullable String> partitionOf(DataFile file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        PartitionValues names = new PartitionValues(NO_VALUE, ZoneOffset.UTC);
        for (PartitionDirectory directory : directories(file).toList()) {
            values.put(
                    directory.key(),
                    names.isNull(directory, VarCharType.STRING_TYPE) ? null : directory.value());
        }
        return values;
    }

    private static List<String> partitionKeys(DataFile file) {
        return directories(file).map(PartitionDirectory::key).toList();
    }

    /** They end at the first that is not named {@code key=value}. */
    private static Stream<PartitionDirectory> directories(DataFile file) {
        return Arrays.stream(file.partition().split("/"))
                .map(PartitionDirectory::parse)
                .takeWhile(Objects::nonNull);
    }
}
