package io.github.flinkvariant.internal.iceberg.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes the deleted positions of some data files, as the table's version wants them: deletion
 * vectors in one Puffin file, or in version 2 a Parquet file for each data file.
 */
public final class PositionDeleteFiles {
    private static final int FIRST_VERSION_WITH_VECTORS = 3;

    private final Table table;
    private final ParquetFileWriters parquet;
    private final FileNames names;
    private final @Nullable DVFileWriter vectors;
    private final List<DeleteFile> written = new ArrayList<>();

    public PositionDeleteFiles(Table table, ParquetFileWriters parquet) {
        boolean hasVectors = hasVectors(table);
        this.table = table;
        this.parquet = parquet;
        this.names =
                new FileNames(
                        OutputFileFactory.builderFor(table, 0, 0)
                                .format(hasVectors ? FileFormat.PUFFIN : FileFormat.PARQUET)
                                .suffix("deletes")
                                .build());
        this.vectors = hasVectors ? new BaseDVFileWriter(names.factory(), location -> null) : null;
    }

    public static boolean hasVectors(Table table) {
        return TableUtil.formatVersion(table) >= FIRST_VERSION_WITH_VECTORS;
    }

    /** Takes all of a file's deleted positions, in ascending order. A file may come only once. */
    public void add(DataFile file, IntStream positions) throws IOException {
        PartitionSpec spec = Objects.requireNonNull(table.specs().get(file.specId()));
        StructLike partition = file.partition();
        if (vectors != null) {
            positions.forEach(at -> vectors.delete(file.location(), at, spec, partition));
            return;
        }
        PositionDeleteWriter<RowData> out =
                parquet.newPositionDeleteWriter(names.next(spec, partition), spec, partition);
        try (out) {
            PositionDelete<RowData> delete = PositionDelete.create();
            positions.forEach(at -> out.write(delete.set(file.location(), at)));
        }
        // The bounds of long paths are truncated, so they cannot tell which file is meant.
        written.add(
                FileMetadata.deleteFileBuilder(spec)
                        .copy(out.toDeleteFile())
                        .withReferencedDataFile(file.location())
                        .build());
    }

    public List<DeleteFile> finish() throws IOException {
        if (vectors != null) {
            vectors.close();
            written.addAll(vectors.result().deleteFiles());
        }
        return written;
    }
}
