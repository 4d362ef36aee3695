package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Writes one field of a Flink row. The writers form a tree that mirrors the row's type. */
abstract class FieldWriter {
    final SchemaNode node;

    /** Numbers a sink's columns, as their writers are made in the schema's order. */
    static final class Target {
        private final EntrySink sink;
        private int columns;

        Target(EntrySink sink) {
            this.sink = sink;
        }
    }

    FieldWriter(SchemaNode node) {
        this.node = node;
    }

    /** The writer for a type, and for the node that {@link ParquetSchemas} made of it. */
    static FieldWriter of(LogicalType type, SchemaNode node, Target target) {
        return switch (type.getTypeRoot()) {
            case ROW, STRUCTURED_TYPE -> new GroupWriter(type, node, target);
            case ARRAY, MAP, MULTISET -> new RepeatedWriter(type, node, target);
            case VARIANT -> new VariantFieldWriter(node, target.sink, target.columns++);
            default ->
                    new PrimitiveWriter(
                            node, PrimitiveMapping.into(node, type), target.sink, target.columns++);
        };
    }

    /** The writers for the fields of a group. */
    static FieldWriter[] of(List<LogicalType> types, SchemaNode group, Target target) {
        FieldWriter[] fields = new FieldWriter[types.size()];
        Arrays.setAll(fields, i -> of(types.get(i), group.children().get(i), target));
        return fields;
    }

    /** Writes a value in Flink's internal form. */
    final void write(@Nullable Object value, int repetitionLevel) throws IOException {
        if (value != null) {
            writeValue(value, repetitionLevel);
        } else if (node.isRequired()) {
            throw new IOException(
                    "Cannot write NULL to the NOT NULL column or map key "
                            + Excerpts.quote(node.path()));
        } else {
            writeNull(repetitionLevel, node.definitionLevel() - 1);
        }
    }

    abstract void writeValue(Object value, int repetitionLevel) throws IOException;

    /** Writes an entry where this field, or something around it, is null or empty. */
    abstract void writeNull(int repetitionLevel, int definitionLevel) throws IOException;
}
