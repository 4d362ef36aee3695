package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import org.apache.flink.types.variant.Variant;

/** Writes a VARIANT. */
final class VariantFieldWriter extends FieldWriter {
    private final EntrySink sink;
    private final int column;

    VariantFieldWriter(SchemaNode node, EntrySink sink, int column) {
        super(node);
        this.sink = sink;
        this.column = column;
    }

    @Override
    void writeValue(Object value, int repetitionLevel) throws IOException {
        sink.writeVariant(column, repetitionLevel, FlinkVariants.unwrap((Variant) value).root());
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        sink.writeNull(column, repetitionLevel, definitionLevel);
    }
}
