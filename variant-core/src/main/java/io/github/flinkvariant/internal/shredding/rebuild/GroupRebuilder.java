package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import org.jspecify.annotations.Nullable;

/**
 * Appends the value at one position, from its two columns.
 *
 * <pre>
 * value   typed_value   meaning
 * null    null          missing
 * set     null          the value
 * null    set           the typed value
 * set     set           an object with leftover fields; an error for any other type
 * </pre>
 */
final class GroupRebuilder {
    /** What all positions of one Variant column share. */
    record Context(LeafColumns columns, ValueColumns values, VariantSink out) {}

    private static final int NO_KEY = -1;

    private final int key;
    private final PathTree paths;
    private final ValueColumns values;
    private final VariantSink out;
    private final int depth;
    private final @Nullable TypedRebuilder typed;
    private final @Nullable LeafColumn typedLevels;
    private final int typedLevel;
    private final @Nullable LeafColumn value;
    private final boolean alwaysReadsValue;

    /** The key is that of an object's field, and null for a root or an element. */
    GroupRebuilder(@Nullable String key, ValueGroup group, PathTree paths, Context context) {
        this.key = key == null ? NO_KEY : context.out().pin(key);
        this.paths = paths;
        this.values = context.values();
        this.out = context.out();
        this.depth = group.depth();
        Typed layout = group.typed();
        this.typed = layout == null ? null : typedRebuilder(layout, paths, context);
        this.typedLevels = typed == null ? null : typed.levels();
        this.typedLevel = layout == null ? 0 : layout.level();
        this.alwaysReadsValue = typed == null || typed.needsValue();
        this.value = values.open(group, !alwaysReadsValue);
    }

    /** Appends the key and the value, or returns false if the value is missing. */
    boolean append(int row, int slot) {
        boolean isTyped = isTyped(row, slot);
        VariantValue untyped = null;
        if ((alwaysReadsValue || !isTyped) && value != null && hasValue(row, slot)) {
            untyped = values.decode(value.value());
        } else if (!isTyped) {
            return false;
        }
        if (key != NO_KEY) {
            out.key(key);
        }
        if (typed != null && isTyped) {
            typed.append(row, slot, untyped);
        } else if (untyped != null) {
            paths.copy(untyped, out);
        }
        return true;
    }

    @Nullable TypedRebuilder typed() {
        return typed;
    }

    /** Whether {@code typed_value} is set. */
    boolean isTyped(int row, int slot) {
        return typedLevels != null && typedLevels.seek(row, depth, slot) >= typedLevel;
    }

    /** After a missing value, a row before which it stays missing. */
    int nextRow() {
        int row = typedLevels == null ? Integer.MAX_VALUE : typedLevels.nextRow(typedLevel);
        return value == null ? row : Math.min(row, value.nextValueRow());
    }

    /** Whether {@code value} is set. */
    boolean hasValue(int row, int slot) {
        if (value == null) {
            return false;
        }
        value.seek(row, depth, slot);
        return value.hasValue();
    }

    private static @Nullable TypedRebuilder typedRebuilder(
            Typed typed, PathTree paths, Context context) {
        if (typed instanceof Typed.ObjectOf object) {
            return new ObjectRebuilder(object, paths, context);
        }
        if (typed instanceof Typed.ArrayOf array) {
            return new ArrayRebuilder(array, paths, context);
        }
        Typed.Scalar scalar = (Typed.Scalar) typed;
        LeafColumns columns = context.columns();
        return columns.hasValues(scalar.column())
                ? new ScalarRebuilder(scalar, columns.open(scalar.column()), context.out())
                : null;
    }
}
