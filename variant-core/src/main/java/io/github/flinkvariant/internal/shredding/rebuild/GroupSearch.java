package io.github.flinkvariant.internal.shredding.rebuild;

/** Follows the rest of a path from one position of a shredded Variant. */
@FunctionalInterface
interface GroupSearch {
    /** Adds the matches at a slot of a row, and says whether the search is over. */
    boolean search(int row, int slot, Found found);
}
