package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.path.VariantPath;
import org.jspecify.annotations.Nullable;

/**
 * What happened to a path in one period.
 *
 * @param period its number
 * @param before the types that it had, or null if it has appeared
 * @param after the types that it has, or null if it has vanished
 */
record Change(int period, VariantPath path, @Nullable String before, @Nullable String after) {
    String kind() {
        if (before == null) {
            return "appeared";
        }
        return after == null ? "vanished" : "changed type";
    }
}
