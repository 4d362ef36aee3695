package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.encoding.VariantLimits;
import io.github.flinkvariant.internal.shredding.Typed;
import org.jspecify.annotations.Nullable;

/**
 * Goes on from some elements of a shredded array.
 *
 * @param levels a column beneath the array
 * @param index the one element to take, unless there is a filter
 * @param otherwise the search of the {@code value} beside the array
 */
record ElementSearch(
        Typed.ArrayOf array,
        LeafColumn levels,
        int index,
        @Nullable ElementFilter filter,
        GroupSearch next,
        GroupSearch otherwise)
        implements GroupSearch {
    @Override
    public boolean search(int row, int slot, Found found) {
        int depth = array.element().depth();
        int level = levels.seek(row, depth - 1, slot);
        if (level <= array.level()) {
            return level < array.level() && otherwise.search(row, slot, found);
        }
        int first = levels.slot(depth);
        int element = first;
        do {
            // A few bytes of levels can describe billions of elements.
            VariantLimits.checkSize("value", element);
            if (filter == null) {
                if (element - first == index) {
                    return next.search(row, element, found);
                }
            } else if (filter.holds(row, element) && next.search(row, element, found)) {
                return true;
            }
        } while (levels.nextElement(row, depth, element++));
        return false;
    }
}
