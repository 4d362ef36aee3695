package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.path.VariantPath;
import org.jspecify.annotations.Nullable;

/**
 * Finds a path's first matches in the columns of a shredded Variant, which lies outside any list.
 * Rows must ascend.
 */
public final class ColumnSearch {
    private final ValueColumns values;
    private final Found found;
    private final GroupSearch root;

    /**
     * @param limit the number of matches at which a search ends
     * @param needsValue false if it matters only whether there is a match
     */
    public ColumnSearch(
            VariantLayout layout,
            VariantPath path,
            int limit,
            boolean needsValue,
            LeafColumns columns) {
        this.values = new ValueColumns(layout, columns);
        this.found = new Found(limit, needsValue);
        this.root = new GroupSearches(columns, values, needsValue).from(layout.root(), path, false);
    }

    /** Counts the matches in a row, up to the limit. */
    public int search(int row) {
        values.startVariant(row, 0);
        found.clear();
        root.search(row, 0, found);
        return found.count();
    }

    /** The first match, or a stand-in if no value is needed. It is valid until the next search. */
    public @Nullable VariantValue first() {
        return found.first();
    }
}
