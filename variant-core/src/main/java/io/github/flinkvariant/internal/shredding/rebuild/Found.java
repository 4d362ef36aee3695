package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.path.PathSearch;
import io.github.flinkvariant.path.VariantPath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The first match of a search in columns, and the number of matches. A method that returns true
 * ends the search.
 */
final class Found {
    static final VariantValue NULL = VariantValue.of(VariantMetadata.EMPTY, new byte[1], 0, 1);

    private final int limit;
    private final boolean needsValue;
    private @Nullable VariantValue first;
    private int count;

    Found(int limit, boolean needsValue) {
        this.limit = limit;
        this.needsValue = needsValue;
    }

    void clear() {
        first = null;
        count = 0;
    }

    int count() {
        return count;
    }

    @Nullable VariantValue first() {
        return first;
    }

    /** False if any value may stand in for the next match. */
    boolean needsValue() {
        return needsValue && count == 0;
    }

    /** Adds a match whose bytes do not change. */
    boolean add(VariantValue match) {
        if (count == 0) {
            first = match;
        }
        return ++count >= limit;
    }

    /** Adds a path's matches in a value, whose bytes may change when a cursor moves. */
    boolean addAll(VariantPath path, VariantValue value) {
        if (path.isSingular()) {
            VariantValue match = path.find(value);
            return match != null && add(kept(match));
        }
        for (VariantValue match : PathSearch.first(path, value, limit - count)) {
            add(kept(match));
        }
        return count >= limit;
    }

    /** The first match must outlast the search for a second. */
    private VariantValue kept(VariantValue match) {
        if (limit == 1 || !needsValue()) {
            return match;
        }
        byte[] bytes =
                Arrays.copyOfRange(
                        match.bytes(), match.offset(), match.offset() + match.sizeInBytes());
        return VariantValue.of(match.metadata(), bytes, 0, bytes.length);
    }
}
