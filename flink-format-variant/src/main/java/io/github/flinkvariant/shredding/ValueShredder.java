package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.ByteBuilder;
import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.shredding.ShreddingSchema.ArrayOf;
import io.github.flinkvariant.shredding.ShreddingSchema.ObjectOf;
import io.github.flinkvariant.shredding.ShreddingSchema.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Writes one position: its {@code value} column and whatever {@code typed_value} it has.
 *
 * <pre>
 * the value                      value          typed_value
 * is missing                     null           null
 * does not fit the schema        all of it      null
 * fits                           null           all of it
 * is an object with more fields  those fields   the shredded fields
 * </pre>
 */
final class ValueShredder {
    private final ShredContext context;
    private final ColumnSink valueColumn;

    /** The levels of the group that holds {@code value} and {@code typed_value}. */
    private final int repetitionLevel;

    private final int definitionLevel;

    // At most one of these is set. Behind an interface, each call would be megamorphic.
    private final @Nullable ScalarShredder scalar;
    private final @Nullable ObjectShredder object;
    private final @Nullable ValueShredder element;

    ValueShredder(
            ShreddingSchema schema,
            ShredContext context,
            int repetitionLevel,
            int definitionLevel) {
        this.context = context;
        this.valueColumn = context.nextColumn();
        this.repetitionLevel = repetitionLevel;
        this.definitionLevel = definitionLevel;
        this.scalar =
                schema instanceof Scalar typed
                        ? new ScalarShredder(typed.type(), context.nextColumn())
                        : null;
        this.object =
                schema instanceof ObjectOf typed
                        ? new ObjectShredder(typed, context, repetitionLevel, definitionLevel + 1)
                        : null;
        // An element lies inside the optional typed_value and its repeated list.
        this.element =
                schema instanceof ArrayOf typed
                        ? new ValueShredder(
                                typed.element(), context, repetitionLevel + 1, definitionLevel + 2)
                        : null;
    }

    void write(int repetition, VariantValue value) {
        if (scalar != null && scalar.tryWrite(repetition, value)) {
            valueColumn.writeNulls(repetition, definitionLevel, 1);
        } else if (object != null && value.type() == VariantType.OBJECT) {
            ByteBuilder rest = context.scratch;
            if (object.write(repetition, value.asObject(), rest)) {
                writeValue(repetition, rest.array(), 0, rest.size());
            } else {
                valueColumn.writeNulls(repetition, definitionLevel, 1);
            }
        } else if (element != null && value.type() == VariantType.ARRAY) {
            valueColumn.writeNulls(repetition, definitionLevel, 1);
            writeElements(repetition, value.asArray(), element);
        } else {
            writeValue(repetition, value.bytes(), value.offset(), value.sizeInBytes());
            writeNullTypedValues(repetition, definitionLevel, 1);
        }
    }

    /** Writes entries where this position is missing, or a group above it is null or empty. */
    void writeAbsent(int repetition, int definition, int count) {
        valueColumn.writeNulls(repetition, definition, count);
        writeNullTypedValues(repetition, definition, count);
    }

    void flush() {
        if (object != null) {
            object.flush();
        } else if (element != null) {
            element.flush();
        }
    }

    private void writeElements(int repetition, VariantArray array, ValueShredder elements) {
        if (array.size() == 0) {
            elements.writeAbsent(repetition, definitionLevel + 1, 1);
        }
        for (int i = 0; i < array.size(); i++) {
            elements.write(i == 0 ? repetition : repetitionLevel + 1, array.get(i));
        }
    }

    private void writeValue(int repetition, byte[] bytes, int offset, int length) {
        valueColumn.writeBytes(repetition, bytes, offset, length);
        context.unshreddedBytes += length;
    }

    private void writeNullTypedValues(int repetition, int definition, int count) {
        if (scalar != null) {
            scalar.writeNulls(repetition, definition, count);
        } else if (object != null) {
            object.writeAbsent(repetition, definition, count);
        } else if (element != null) {
            element.writeAbsent(repetition, definition, count);
        }
    }
}
