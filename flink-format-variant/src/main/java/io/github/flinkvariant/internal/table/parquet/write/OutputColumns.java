package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.parquet.write.LeafWriter;
import io.github.flinkvariant.internal.parquet.write.ParquetFileWriter;
import io.github.flinkvariant.internal.parquet.write.VariantWriter;
import io.github.flinkvariant.internal.shredding.ShreddingSchema;
import java.io.IOException;
import java.util.List;

/** Hands entries to the columns of the output file. */
public final class OutputColumns implements EntrySink {
    private final LeafWriter[] leaves;
    private final VariantWriter[] variants;

    public OutputColumns(List<NamedColumn> columns, ParquetFileWriter file) {
        this.leaves = new LeafWriter[columns.size()];
        this.variants = new VariantWriter[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).isVariant()) {
                variants[i] = file.variant(columns.get(i).node());
            } else {
                leaves[i] = file.leaf(columns.get(i).node());
            }
        }
    }

    public void shredAs(int column, ShreddingSchema shredding) {
        variants[column].shredAs(shredding);
    }

    @Override
    public void writeNull(int column, int repetitionLevel, int definitionLevel) throws IOException {
        if (leaves[column] != null) {
            leaves[column].writeNull(repetitionLevel, definitionLevel);
        } else {
            variants[column].writeNull(repetitionLevel, definitionLevel);
        }
    }

    @Override
    public void writeNumber(int column, int repetitionLevel, long bits) throws IOException {
        leaves[column].writeNumber(repetitionLevel, bits);
    }

    @Override
    public void writeBytes(int column, int repetitionLevel, byte[] bytes, int offset, int length)
            throws IOException {
        leaves[column].writeBytes(repetitionLevel, bytes, offset, length);
    }

    @Override
    public void writeVariant(int column, int repetitionLevel, VariantValue value)
            throws IOException {
        variants[column].write(repetitionLevel, value);
    }
}
