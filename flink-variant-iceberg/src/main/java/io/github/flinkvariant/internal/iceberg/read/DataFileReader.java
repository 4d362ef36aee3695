package io.github.flinkvariant.internal.iceberg.read;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.data.RowDataUtil;
import org.apache.iceberg.util.PartitionUtil;

/**
 * Reads the data files of one table, with their deletes applied. One thread at a time may use it.
 */
public final class DataFileReader {
    private final Schema schema;
    private final FileOpener files;
    private final PositionDeletes positionDeletes;
    private final EqualityDeletes equalityDeletes;

    /**
     * {@code schema} gives the ids of the columns that plans name. It may have Iceberg's {@code
     * _file}, {@code _pos}, {@code _row_id} and {@code _last_updated_sequence_number}, which plans
     * must take as nullable.
     */
    public DataFileReader(Table table, Schema schema, Collection<Schema> history) {
        this.schema = schema;
        this.files = new FileOpener(table);
        this.positionDeletes = new PositionDeletes(table.io(), files);
        this.equalityDeletes = new EqualityDeletes(history, files);
    }

    /** For the table's current schema. */
    public DataFileReader(Table table) {
        this(table, table.schema(), table.schemas().values());
    }

    /** Refuses a data or delete file that this reader cannot read. */
    public static void checkReadable(ContentFile<?> file) {
        boolean encrypted = file.keyMetadata() != null;
        if (encrypted
                || (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN)) {
            throw new UnsupportedOperationException(
                    String.format(
                            "Cannot read the %s file %s: only plain Parquet is supported. Read this table through Iceberg's own catalog.",
                            encrypted ? "encrypted" : file.format(),
                            Excerpts.escape(file.location())));
        }
    }

    /** Opens a task's part of a file, leaving out the first {@code position} rows of the file. */
    public FileRows open(FileScanTask task, ReadPlan plan, long position) throws IOException {
        FileSplit split = new FileSplit(task.start(), task.length(), position);
        BitSet deleted = deleted(task, split);
        RowSelector live =
                deleted.isEmpty()
                        ? RowSelector.ALL
                        : (file, group) -> {
                            int first = Math.toIntExact(group.firstRow());
                            BitSet rows = group.allRows();
                            rows.andNot(deleted.get(first, Math.addExact(first, group.rowCount())));
                            return rows;
                        };
        ParquetFile file = files.open(task.file(), schema);
        try {
            return new FileRows(file, task.file(), schema, constants(task), plan, live, split);
        } catch (RuntimeException e) {
            try (file) {
                throw file.explain(e);
            }
        }
    }

    /** The positions in a task's whole file of the rows that its deletes remove. */
    public BitSet deleted(FileScanTask task) throws IOException {
        return deleted(task, FileSplit.WHOLE);
    }

    /** The same, but for equality deletes. */
    public BitSet deletedByPosition(FileScanTask task) throws IOException {
        BitSet deleted = new BitSet();
        positionDeletes.addTo(deleted, task);
        return deleted;
    }

    private BitSet deleted(FileScanTask task, FileSplit split) throws IOException {
        BitSet deleted = deletedByPosition(task);
        equalityDeletes.addTo(deleted, task, constants(task), split);
        return deleted;
    }

    /** The file's partition values and location, by field id. Lineage is not constant. */
    private static Map<Integer, ?> constants(FileScanTask task) {
        Map<Integer, ?> constants = PartitionUtil.constantsMap(task, RowDataUtil::convertConstant);
        constants.remove(MetadataColumns.ROW_ID.fieldId());
        constants.remove(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId());
        return constants;
    }
}
