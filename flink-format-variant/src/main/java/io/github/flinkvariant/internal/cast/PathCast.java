package io.github.flinkvariant.internal.cast;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.path.PathSearch;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a path finds as one Flink type. If the path can match many values, an ARRAY or a
 * VARIANT takes them all, and any other type the only one. It is not thread-safe.
 */
public final class PathCast {
    private final LogicalType type;
    private final CastMode mode;
    private final VariantCast cast;
    private final boolean takesAll;

    public PathCast(LogicalType type, CastMode mode, ZoneId zone) {
        this.type = type;
        this.mode = mode;
        this.cast = VariantCasts.to(type, mode, zone);
        this.takesAll = type.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.VARIANT);
    }

    /**
     * @throws VariantCastException as {@link VariantCast#apply} does, and for too many matches
     */
    public @Nullable Object apply(VariantPath path, VariantValue root) {
        try {
            return cast.apply(
                    takesAll || path.isSingular() ? path.find(root) : onlyMatch(path, root));
        } catch (VariantCastException e) {
            throw e.under(path);
        }
    }

    /** The error for a path that matches more than the one value that a type holds. */
    public static VariantCastException severalMatches(LogicalType type) {
        return new VariantCastException(
                "several matches",
                type,
                "Narrow the path, read them as an ARRAY, or use VARIANT_EXISTS with a filter"
                        + " to ask whether any of them fits");
    }

    /** Like {@link #apply}, for a caller that has followed a singular path itself. */
    public @Nullable Object applyToFound(VariantPath path, @Nullable VariantValue found) {
        try {
            return cast.apply(found);
        } catch (VariantCastException e) {
            throw e.under(path);
        }
    }

    private @Nullable VariantValue onlyMatch(VariantPath path, VariantValue root) {
        List<VariantValue> matches = PathSearch.first(path, root, 2);
        if (matches.size() > 1 && !mode.failsAsNull()) {
            throw severalMatches(type);
        }
        return matches.size() == 1 ? matches.get(0) : null;
    }
}
