package io.github.flinkvariant.parquet.write;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.parquet.schema.Type;

/** Writes a ROW. */
final class GroupWriter extends FieldWriter {
    private final RowData.FieldGetter[] getters;
    private final FieldWriter[] fields;

    GroupWriter(Position position, List<LogicalType> types, List<FieldWriter> fields) {
        super(position);
        this.fields = fields.toArray(FieldWriter[]::new);
        this.getters = new RowData.FieldGetter[types.size()];
        // A getter for a nullable type reports a stray null instead of reading it as 0.
        Arrays.setAll(getters, i -> RowData.createFieldGetter(types.get(i).copy(true), i));
    }

    @Override
    long writeValue(Object value, int repetitionLevel) throws IOException {
        long bytes = 0;
        for (int i = 0; i < fields.length; i++) {
            bytes += fields[i].write(getters[i].getFieldOrNull((RowData) value), repetitionLevel);
        }
        return bytes;
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        for (FieldWriter field : fields) {
            field.writeNull(repetitionLevel, definitionLevel);
        }
    }

    @Override
    Type type() {
        return position.group(null, fieldTypes());
    }

    List<Type> fieldTypes() {
        return Arrays.stream(fields).map(FieldWriter::type).toList();
    }
}
