package io.github.flinkvariant.parquet.write;

import java.io.IOException;
import java.util.List;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Writes an ARRAY as a repeated group of one field, or a MAP as a repeated group of two. */
final class RepeatedWriter extends FieldWriter {
    private final Position repeated;
    private final List<FieldWriter> fields;
    private final List<ArrayData.ElementGetter> getters;

    RepeatedWriter(
            Position position,
            Position repeated,
            List<LogicalType> types,
            List<FieldWriter> fields) {
        super(position);
        this.repeated = repeated;
        this.fields = fields;
        this.getters =
                types.stream().map(type -> ArrayData.createElementGetter(type.copy(true))).toList();
    }

    @Override
    long writeValue(Object value, int repetitionLevel) throws IOException {
        if (value instanceof MapData map) {
            return writeAll(0, map.keyArray(), repetitionLevel)
                    + writeAll(1, map.valueArray(), repetitionLevel);
        }
        return writeAll(0, (ArrayData) value, repetitionLevel);
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        for (FieldWriter field : fields) {
            field.writeNull(repetitionLevel, definitionLevel);
        }
    }

    @Override
    Type type() {
        Type entry = repeated.group(null, fields.stream().map(FieldWriter::type).toList());
        LogicalTypeAnnotation annotation =
                fields.size() == 1
                        ? LogicalTypeAnnotation.listType()
                        : LogicalTypeAnnotation.mapType();
        return position.group(annotation, List.of(entry));
    }

    private long writeAll(int field, ArrayData array, int repetitionLevel) throws IOException {
        FieldWriter writer = fields.get(field);
        ArrayData.ElementGetter getter = getters.get(field);
        if (array.size() == 0) {
            writer.writeNull(repetitionLevel, position.definitionLevel());
        }
        long bytes = 1;
        for (int i = 0; i < array.size(); i++) {
            int level = i == 0 ? repetitionLevel : repeated.repetitionLevel();
            bytes += writer.write(getter.getElementOrNull(array, i), level);
        }
        return bytes;
    }
}
