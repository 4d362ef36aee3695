package io.github.flinkvariant.planner;

import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * How much of a value the rest of a plan looks at.
 *
 * @param exactBytes whether the encoding itself matters, as it does wherever Flink compares, stores
 *     or emits a VARIANT
 * @param paths otherwise, the paths whose values matter; none of them lies within another
 */
record Need(boolean exactBytes, List<VariantPath> paths) {
    /** At most whether it is SQL NULL. */
    static final Need NOTHING = new Need(false, List.of());

    /** All of the value, in any encoding. */
    static final Need VALUE = new Need(false, List.of(VariantPath.ROOT));

    static final Need BYTES = new Need(true, List.of(VariantPath.ROOT));

    boolean isWhole() {
        return paths.contains(VariantPath.ROOT);
    }

    Need plus(Need other) {
        List<VariantPath> all =
                Stream.concat(paths.stream(), other.paths.stream()).distinct().toList();
        return new Need(
                exactBytes || other.exactBytes,
                all.stream()
                        .filter(path -> all.stream().noneMatch(outer -> isWithin(path, outer)))
                        .sorted(Comparator.comparing(VariantPath::toString))
                        .toList());
    }

    /** What is needed of a value, given that this much is needed of its part at {@code prefix}. */
    Need under(VariantPath prefix) {
        // A wildcard gathers a new array, so paths into its result are not paths into the value.
        if (paths.isEmpty() || prefix.hasWildcard()) {
            return new Need(false, List.of(prefix));
        }
        return new Need(false, paths.stream().map(path -> join(prefix, path)).toList());
    }

    static VariantPath join(VariantPath prefix, VariantPath suffix) {
        List<PathStep> steps = new ArrayList<>(prefix.steps());
        steps.addAll(suffix.steps());
        return VariantPath.of(steps);
    }

    private static boolean isWithin(VariantPath path, VariantPath outer) {
        int length = outer.steps().size();
        return path.steps().size() > length
                && path.steps().subList(0, length).equals(outer.steps());
    }
}
