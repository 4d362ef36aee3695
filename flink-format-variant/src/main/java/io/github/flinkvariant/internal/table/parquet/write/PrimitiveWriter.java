package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;

/** Writes an ordinary value that takes one column. */
final class PrimitiveWriter extends FieldWriter {
    private final PrimitiveMapping mapping;
    private final EntrySink sink;
    private final int column;

    PrimitiveWriter(SchemaNode node, PrimitiveMapping mapping, EntrySink sink, int column) {
        super(node);
        this.mapping = mapping;
        this.sink = sink;
        this.column = column;
    }

    @Override
    void writeValue(Object value, int repetitionLevel) throws IOException {
        if (mapping instanceof PrimitiveMapping.ToBytes toBytes) {
            byte[] bytes = toBytes.bytes().apply(value);
            int width = node.type().length();
            if (width > 0 && bytes.length != width) {
                throw new IOException(
                        String.format(
                                "Cannot write %d bytes to the column %s, whose values have %d",
                                bytes.length, Excerpts.quote(node.path()), width));
            }
            sink.writeBytes(column, repetitionLevel, bytes, 0, bytes.length);
        } else {
            sink.writeNumber(column, repetitionLevel, bitsOf(value));
        }
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        sink.writeNull(column, repetitionLevel, definitionLevel);
    }

    private long bitsOf(Object value) throws IOException {
        try {
            return ((PrimitiveMapping.ToNumber) mapping).bits().applyAsLong(value);
        } catch (ArithmeticException e) {
            throw new IOException(
                    String.format(
                            "The timestamp %s in column %s is outside the range of Parquet's %s;"
                                    + " declare a lower precision",
                            value, Excerpts.quote(node.path()), node.type()),
                    e);
        }
    }
}
