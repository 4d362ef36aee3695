package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one group of a Variant column as JSON, straight from its columns. The column
 * lies outside any list, and rows must ascend.
 */
public final class VariantPrinter {
    private final JsonSink out;
    private final ValueColumns values;
    private final GroupRebuilder group;

    /** For the root, which is a Variant null where it is there but empty. */
    private final @Nullable LeafColumn rootLevels;

    private final int level;

    /** Instants are shown in the zone. */
    public VariantPrinter(
            VariantLayout layout, ValueGroup group, LeafColumns columns, ZoneId zone) {
        this.out = new JsonSink(zone);
        this.values = new ValueColumns(layout, columns);
        this.group =
                new GroupRebuilder(
                        null,
                        group,
                        PathTree.WHOLE,
                        new GroupRebuilder.Context(columns, values, out));
        this.rootLevels =
                group.equals(layout.root())
                        ? columns.anyOf(group.firstColumn(), group.endColumn())
                        : null;
        this.level = group.level();
    }

    /** Whether a row's value is in the group's {@code typed_value}. */
    public boolean isTyped(int row) {
        return group.isTyped(row, 0);
    }

    /** The text in UTF-8, or null where the value is missing or SQL NULL. */
    public byte @Nullable [] print(int row) {
        if (rootLevels != null && rootLevels.seek(row, 0, 0) < level) {
            return null;
        }
        values.startVariant(row, 0);
        if (!group.append(row, 0)) {
            if (rootLevels == null) {
                return null;
            }
            out.appendNull();
        }
        return out.build();
    }
}
