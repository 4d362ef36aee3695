package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.shredding.ShreddingSchema;
import io.github.flinkvariant.shredding.VariantShredder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The column writers of one VARIANT in one row group, behind their shredder. */
final class ShreddedColumns implements ColumnGroup, VariantBacklog.Target {
    private final List<ColumnWriter> columns = new ArrayList<>();
    private final VariantShredder shredder;
    private final Pace pace;

    ShreddedColumns(
            ShreddingSchema schema,
            Position at,
            List<Column> leaves,
            Pace pace,
            PageEncoder encoder) {
        leaves.forEach(leaf -> columns.add(new ColumnWriter(leaf, encoder)));
        this.shredder =
                new VariantShredder(schema, columns, at.repetitionLevel(), at.definitionLevel());
        this.pace = pace;
    }

    @Override
    public void write(int repetitionLevel, VariantValue value) throws IOException {
        beginEntry(repetitionLevel);
        shredder.write(repetitionLevel, value);
        pace.addBytes(value.sizeInBytes() + (long) value.metadata().sizeInBytes());
    }

    @Override
    public void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        beginEntry(repetitionLevel);
        shredder.writeNull(repetitionLevel, definitionLevel);
    }

    long unshreddedBytes() {
        return shredder.unshreddedBytes();
    }

    @Override
    public void measure(BufferSizes sizes) {
        sizes.retained += shredder.retainedBytes();
        for (ColumnWriter column : columns) {
            column.measure(sizes);
        }
    }

    @Override
    public void closePages() throws IOException {
        shredder.flush();
        for (ColumnWriter column : columns) {
            column.closePage();
        }
    }

    @Override
    public List<ColumnChunk> finishRowGroup() throws IOException {
        shredder.flush();
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnWriter column : columns) {
            chunks.add(column.finish());
        }
        return chunks;
    }

    private void beginEntry(int repetitionLevel) throws IOException {
        if (repetitionLevel == 0 && pace.endRow()) {
            shredder.flush();
            for (ColumnWriter column : columns) {
                column.closeFullPage();
            }
        }
    }
}
