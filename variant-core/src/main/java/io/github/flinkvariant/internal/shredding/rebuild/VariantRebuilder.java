package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds the canonical Variants of one column in one row group, in ascending order of rows. */
public final class VariantRebuilder {
    private final BuilderSink out = new BuilderSink();
    private final ValueColumns values;
    private final @Nullable GroupRebuilder root;
    private final @Nullable SharedValues shared;

    private final EncodedVariant variantNull;
    private final LeafColumn levels;
    private final int level;
    private final int depth;

    /**
     * Opens only the columns that the paths need. {@link VariantPath#ROOT} keeps everything; with
     * no path at all, every value is a Variant null.
     */
    public VariantRebuilder(VariantLayout layout, List<VariantPath> paths, LeafColumns columns) {
        ValueGroup group = layout.root();
        this.level = group.level();
        this.depth = group.depth();
        this.values = new ValueColumns(layout, columns);
        GroupRebuilder.Context context = new GroupRebuilder.Context(columns, values, out);
        this.root =
                paths.isEmpty()
                        ? null
                        : new GroupRebuilder(null, group, PathTree.of(paths), context);

        this.shared = root == null ? null : SharedValues.of(root, depth);
        this.levels = columns.anyOf(group.firstColumn(), group.endColumn());
        out.appendNull();
        this.variantNull = out.build();
    }

    /** The value at a slot of a row, or null where the column is SQL NULL. */
    public @Nullable EncodedVariant rebuild(int row, int slot) {
        if (levels.seek(row, depth, slot) < level) {
            return null;
        }

        int place = shared == null ? SharedValues.NONE : shared.placeOf(row, slot);
        if (shared == null || place == SharedValues.NONE) {
            return build(row, slot);
        }
        EncodedVariant value = shared.get(place);
        if (value == null) {
            value = build(row, slot);
            shared.put(place, value);
        }
        return value;
    }

    private EncodedVariant build(int row, int slot) {
        values.startVariant(row, slot);
        return root != null && root.append(row, slot) ? out.build() : variantNull;
    }
}
