package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.shredding.ShreddingSchema.ArrayOf;

/** Writes the elements of an array into a three-level Parquet list. */
final class ArrayShredder {
    private final int repetitionLevel;
    private final int emptyLevel;
    private final EntryLog elements;
    private final EntryLog.Follower enclosing;
    private final ValueShredder element;

    /** The levels are those of {@code typed_value}. Its repeated group adds one to both. */
    ArrayShredder(
            ArrayOf schema,
            ShredContext context,
            EntryLog group,
            int repetitionLevel,
            int definitionLevel) {
        this.repetitionLevel = repetitionLevel + 1;
        this.emptyLevel = definitionLevel;
        this.elements = context.newLog();
        this.enclosing = group.follow(elements);
        this.element =
                new ValueShredder(
                        schema.element(),
                        context,
                        elements,
                        repetitionLevel + 1,
                        definitionLevel + 1);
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
