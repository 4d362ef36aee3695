package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a path leaves a file's shredded objects. The shredding spec keeps a shredded field out of
 * every {@code value} above it, so this group alone can hold the path's value.
 *
 * @param rest the steps that remain within the group
 */
public record PathEnd(ValueGroup group, VariantPath rest) {
    public static PathEnd of(ValueGroup root, VariantPath path) {
        List<PathStep> steps = path.steps();
        ValueGroup group = root;
        int taken = 0;
        while (taken < steps.size()
                && steps.get(taken) instanceof PathStep.Key key
                && group.typed() instanceof Typed.ObjectOf object
                && object.fields().containsKey(key.name())) {
            group = Objects.requireNonNull(object.fields().get(key.name()));
            taken++;
        }
        return new PathEnd(group, VariantPath.of(steps.subList(taken, steps.size())));
    }

    /** The typed column of the path itself. */
    public Typed.@Nullable Scalar scalar() {
        return rest.steps().isEmpty() && group.typed() instanceof Typed.Scalar scalar
                ? scalar
                : null;
    }

    /** Whether the value may be a shredded object or array, or lie within one. */
    public boolean isInContainer() {
        Typed typed = group.typed();
        if (typed == null || typed instanceof Typed.Scalar) {
            return false;
        }
        if (rest.steps().isEmpty()) {
            return true;
        }
        PathStep step = rest.steps().get(0);
        return typed instanceof Typed.ArrayOf
                ? !(step instanceof PathStep.Key)
                : step instanceof PathStep.Selection;
    }
}
