package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantArray;

/** Writes the elements of an array into a three-level Parquet list. */
final class ArrayShredder {
    private final int repetitionLevel;
    private final int emptyLevel;
    private final EntryLog elements;
    private final EntryLog.Follower enclosing;
    private final ValueShredder element;

    ArrayShredder(Typed.ArrayOf layout, ShredContext context, EntryLog group) {
        this.repetitionLevel = layout.element().depth();
        this.emptyLevel = layout.level();
        this.elements = context.newLog(layout.element());
        this.enclosing = group.follow(elements);
        this.element = new ValueShredder(layout.element(), context, elements);
    }

    void write(int repetition, VariantArray array) {
        enclosing.claimLatest();
        if (array.size() == 0) {
            elements.writeNulls(repetition, emptyLevel, 1);
        }
        for (int i = 0; i < array.size(); i++) {
            // The first element continues whatever began the list. The others repeat this list.
            int level = i == 0 ? repetition : repetitionLevel;
            elements.writeNulls(level, emptyLevel + 1, 1);
            element.write(level, array.get(i));
        }
    }
}
