package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.write.OpenFiles;
import io.github.flinkvariant.internal.parquet.write.ParquetFileWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Writes Flink's rows as one Parquet file. It keeps no reference to a row. */
public final class ParquetRowWriter implements BulkWriter<RowData> {
    private final ParquetFileWriter file;
    private final RowEntries entries;

    /** The stream is never closed. */
    public ParquetRowWriter(OutputStream out, RowType rowType, OpenFiles openFiles) {
        this(out, rowType, ParquetSchemas.of(rowType), openFiles);
    }

    /** For a schema of the same shape as the row type's, such as {@link TableSchemas} gives. */
    public ParquetRowWriter(
            OutputStream out, RowType rowType, SchemaNode schema, OpenFiles openFiles) {
        this.file = openFiles.open(out, schema, List.of());
        this.entries =
                new RowEntries(rowType, schema, new OutputColumns(NamedColumn.of(schema), file));
    }

    public ParquetFileWriter file() {
        return file;
    }

    @Override
    public void addElement(RowData row) throws IOException {
        entries.write(row);
        file.endRow();
    }

    /** Does nothing: no reader can use a Parquet file before its footer. */
    @Override
    public void flush() {}

    @Override
    public void finish() throws IOException {
        file.finish();
    }
}
