package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Takes Flink's rows apart into the entries of a schema's columns. */
public final class RowEntries {
    private final GroupWriter root;

    /** The schema has the same shape as the row type. */
    public RowEntries(RowType rowType, SchemaNode schema, EntrySink sink) {
        this.root = new GroupWriter(rowType, schema, new FieldWriter.Target(sink));
    }

    public void write(RowData row) throws IOException {
        root.writeValue(row, 0);
    }
}
