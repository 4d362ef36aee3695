package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import java.util.List;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.types.logical.LogicalType;

/** Writes an ARRAY as a repeated group of one field, or a MAP as a repeated group of two. */
final class RepeatedWriter extends FieldWriter {
    private final SchemaNode repeated;
    private final FieldWriter[] fields;
    private final List<ArrayData.ElementGetter> getters;

    RepeatedWriter(LogicalType collection, SchemaNode node, Target target) {
        super(node);
        List<LogicalType> types = ParquetSchemas.entryTypes(collection);
        this.repeated = node.children().get(0);
        this.fields = of(types, repeated, target);
        this.getters =
                types.stream().map(type -> ArrayData.createElementGetter(type.copy(true))).toList();
    }

    @Override
    void writeValue(Object value, int repetitionLevel) throws IOException {
        if (value instanceof MapData map) {
            writeAll(0, map.keyArray(), repetitionLevel);
            writeAll(1, map.valueArray(), repetitionLevel);
        } else {
            writeAll(0, (ArrayData) value, repetitionLevel);
        }
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        for (FieldWriter field : fields) {
            field.writeNull(repetitionLevel, definitionLevel);
        }
    }

    private void writeAll(int field, ArrayData array, int repetitionLevel) throws IOException {
        FieldWriter writer = fields[field];
        ArrayData.ElementGetter getter = getters.get(field);
        if (array.size() == 0) {
            writer.writeNull(repetitionLevel, node.definitionLevel());
        }
        for (int i = 0; i < array.size(); i++) {
            int level = i == 0 ? repetitionLevel : repeated.repetitionLevel();
            writer.write(getter.getElementOrNull(array, i), level);
        }
    }
}
