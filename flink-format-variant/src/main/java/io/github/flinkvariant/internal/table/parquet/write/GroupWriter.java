package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Writes a ROW. */
final class GroupWriter extends FieldWriter {
    private final RowData.FieldGetter[] getters;
    private final FieldWriter[] fields;

    GroupWriter(LogicalType type, SchemaNode node, Target target) {
        super(node);
        List<LogicalType> types = LogicalTypeChecks.getFieldTypes(type);
        this.fields = of(types, node, target);
        this.getters = new RowData.FieldGetter[types.size()];
        // A getter for a nullable type reports a stray null instead of reading it as 0.
        Arrays.setAll(getters, i -> RowData.createFieldGetter(types.get(i).copy(true), i));
    }

    @Override
    void writeValue(Object value, int repetitionLevel) throws IOException {
        for (int i = 0; i < fields.length; i++) {
            fields[i].write(getters[i].getFieldOrNull((RowData) value), repetitionLevel);
        }
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        for (FieldWriter field : fields) {
            field.writeNull(repetitionLevel, definitionLevel);
        }
    }
}
