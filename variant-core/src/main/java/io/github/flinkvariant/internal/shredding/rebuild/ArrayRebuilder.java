package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import org.jspecify.annotations.Nullable;

/** Appends a shredded array. */
final class ArrayRebuilder extends TypedRebuilder {
    private final @Nullable GroupRebuilder element;
    private final LeafColumn levels;
    private final int level;
    private final int depth;
    private final boolean whole;
    private final VariantSink out;

    ArrayRebuilder(Typed.ArrayOf array, PathTree paths, GroupRebuilder.Context context) {
        ValueGroup group = array.element();
        PathTree elementPaths = paths.elements();
        this.element =
                elementPaths == null
                        ? null
                        : new GroupRebuilder(null, group, elementPaths, context);
        this.levels = context.columns().anyOf(group.firstColumn(), group.endColumn());
        this.level = array.level();
        this.depth = group.depth();
        this.whole = paths.isWhole();
        this.out = context.out();
    }

    @Override
    LeafColumn levels() {
        return levels;
    }

    @Override
    boolean needsValue() {
        return whole;
    }

    @Override
    void append(int row, int slot, @Nullable VariantValue value) {
        refuseConflict(value);
        out.beginArray();
        if (element != null && levels.seek(row, depth - 1, slot) > level) {
            int elementSlot = levels.slot(depth);
            do {
                if (!element.append(row, elementSlot)) {
                    out.appendNull();
                }
            } while (levels.nextElement(row, depth, elementSlot++));
        }
        out.endArray();
    }
}
