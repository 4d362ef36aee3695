package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.encoding.Excerpts;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.schema.Type;

/** Writes an ordinary value that takes one column. */
final class PrimitiveWriter extends FieldWriter implements ColumnGroup {
    private final Column column;
    private final PrimitiveMapping mapping;
    private final PageEncoder encoder;
    private ColumnWriter writer;

    PrimitiveWriter(
            Position position, PrimitiveMapping mapping, boolean bloomFilter, PageEncoder encoder) {
        super(position);
        this.column = new Column(position, mapping.type(), false, bloomFilter);
        this.mapping = mapping;
        this.encoder = encoder;
        this.writer = new ColumnWriter(column, encoder);
    }

    @Override
    long writeValue(Object value, int repetitionLevel) throws IOException {
        beginEntry(repetitionLevel);
        if (mapping instanceof PrimitiveMapping.ToBytes toBytes) {
            byte[] bytes = toBytes.bytes().apply(value);
            writer.writeBytes(repetitionLevel, bytes, 0, bytes.length);
            return Integer.BYTES + (long) bytes.length;
        }
        try {
            long bits = ((PrimitiveMapping.ToNumber) mapping).bits().applyAsLong(value);
            writer.writeNumber(repetitionLevel, bits);
            return Long.BYTES;
        } catch (ArithmeticException e) {
            throw new IOException(
                    String.format(
                            "The timestamp %s in column %s is outside the range of Parquet's %s;"
                                    + " declare a lower precision",
                            value,
                            Excerpts.quote(position.toString()),
                            column.type().getLogicalTypeAnnotation()),
                    e);
        }
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        beginEntry(repetitionLevel);
        writer.writeNulls(repetitionLevel, definitionLevel, 1);
    }

    @Override
    Type type() {
        return column.type();
    }

    @Override
    public void measure(BufferSizes sizes) {
        writer.measure(sizes);
    }

    @Override
    public void closePages() throws IOException {
        writer.closePage();
    }

    @Override
    public List<ColumnChunk> finishRowGroup() throws IOException {
        ColumnChunk chunk = writer.finish();
        writer = new ColumnWriter(column, encoder);
        return List.of(chunk);
    }

    private void beginEntry(int repetitionLevel) throws IOException {
        if (repetitionLevel == 0) {
            writer.closeFullPage();
        }
    }
}
