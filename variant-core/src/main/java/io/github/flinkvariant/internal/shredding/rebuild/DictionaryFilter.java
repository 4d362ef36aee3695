package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.internal.column.LeafColumn;
import java.util.Arrays;

/** Decides a filter that looks at one typed column once for each entry of its dictionary. */
final class DictionaryFilter implements ElementFilter {
    private static final byte UNKNOWN = 0;
    private static final byte HOLDS = 1;
    private static final byte FAILS = 2;

    private final ElementFilter filter;
    private final LeafColumn column;
    private final int depth;
    private byte[] verdicts = {};

    DictionaryFilter(ElementFilter filter, LeafColumn column, int depth) {
        this.filter = filter;
        this.column = column;
        this.depth = depth;
    }

    @Override
    public boolean holds(int row, int slot) {
        column.seek(row, depth, slot);
        int id = column.hasValue() ? column.value().dictionaryId() : -1;
        if (id < 0) {
            return filter.holds(row, slot);
        }
        if (id >= verdicts.length) {
            verdicts = Arrays.copyOf(verdicts, 2 * id + 1);
        }
        if (verdicts[id] == UNKNOWN) {
            verdicts[id] = filter.holds(row, slot) ? HOLDS : FAILS;
        }
        return verdicts[id] == HOLDS;
    }
}
