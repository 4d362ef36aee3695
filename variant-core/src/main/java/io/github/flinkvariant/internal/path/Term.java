package io.github.flinkvariant.internal.path;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.VariantPath;
import org.jspecify.annotations.Nullable;

/** One side of a comparison in a filter. */
public sealed interface Term {
    /** Null if a path finds nothing. */
    @Nullable VariantValue valueAt(VariantValue current, PathSearch search);

    /** A value that the path spells out. */
    record Literal(VariantValue value) implements Term {
        @Override
        public VariantValue valueAt(VariantValue current, PathSearch search) {
            return value;
        }
    }

    /** A path from {@code $}, or else from {@code @}. */
    record Query(boolean fromRoot, VariantPath path) implements Term {
        @Override
        public @Nullable VariantValue valueAt(VariantValue current, PathSearch search) {
            return fromRoot ? search.findFromRoot(path) : path.find(current);
        }
    }
}
