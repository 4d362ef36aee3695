package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Writes one position: its {@code value} column and whatever {@code typed_value} it has. Nulls need
 * no call, as they come from the enclosing group's {@link EntryLog}.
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
    private final EntryLog.Follower valueEntries;

    // At most one of these is set. Behind an interface, each call would be megamorphic.
    private final @Nullable ScalarShredder scalar;
    private final @Nullable ObjectShredder object;
    private final @Nullable ArrayShredder array;

    ValueShredder(ValueGroup layout, ShredContext context, EntryLog group) {
        this.context = context;
        this.valueColumn = context.column(layout.valueColumn());
        this.valueEntries = group.followFromFirstValue(valueColumn);
        this.scalar =
                layout.typed() instanceof Typed.Scalar typed
                        ? new ScalarShredder(typed.type(), context.column(typed.column()), group)
                        : null;
        this.object =
                layout.typed() instanceof Typed.ObjectOf typed
                        ? new ObjectShredder(typed, context, group)
                        : null;
        this.array =
                layout.typed() instanceof Typed.ArrayOf typed
                        ? new ArrayShredder(typed, context, group)
                        : null;
    }

    /** Writes the value for the latest entry of the enclosing group. */
    void write(int repetition, VariantValue value) {
        if (object != null && value.type() == VariantType.OBJECT) {
            ByteBuilder rest = context.scratch;
            if (object.write(repetition, value.asObject(), rest)) {
                writeValue(repetition, rest.array(), 0, rest.size());
            }
        } else if (array != null && value.type() == VariantType.ARRAY) {
            array.write(repetition, value.asArray());
        } else if (scalar == null || !scalar.tryWrite(repetition, value)) {
            writeValue(repetition, value.bytes(), value.offset(), value.sizeInBytes());
        }
    }

    private void writeValue(int repetition, byte[] bytes, int offset, int length) {
        valueEntries.claimLatest();
        valueColumn.writeBytes(repetition, bytes, offset, length);
        context.unshreddedBytes += length;
    }
}
