package io.github.flinkvariant.internal.iceberg.read;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.jspecify.annotations.Nullable;

/** The rows of one file, with the table's columns. Closing it closes the file. */
public final class FileRows implements Closeable {
    private final ParquetRowReader rows;
    private final AbsentFields absent;
    private final @Nullable MetadataFields metadata;

    /** The file has the schema's names already. */
    FileRows(
            ParquetFile file,
            ContentFile<?> entry,
            Schema schema,
            Map<Integer, ?> constants,
            ReadPlan plan,
            RowSelector live,
            FileSplit split) {
        this.absent = AbsentFields.of(plan.rowType(), schema.asStruct(), file.schema(), constants);
        this.metadata = MetadataFields.of(plan.rowType(), schema, entry);
        this.rows =
                new ParquetRowReader(
                        file, plan.withRowType((RowType) absent.type()).within(live), split);
    }

    /** The next row, which the caller may keep, or null at the end. */
    public @Nullable RowData read() throws IOException {
        RowData row = (RowData) absent.complete(rows.read());
        return row == null || metadata == null ? row : metadata.complete(row, position() - 1);
    }

    /** One more than the position in the file of the last row that was read. */
    public long position() {
        return rows.position();
    }

    /** See {@link ParquetRowReader#decodedBytes}. */
    public long decodedBytes() {
        return rows.decodedBytes();
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
