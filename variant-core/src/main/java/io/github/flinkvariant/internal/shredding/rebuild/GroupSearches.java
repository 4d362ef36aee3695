package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.path.Condition;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the searches in one Variant column. Keys, and the wildcards, indexes and filters of
 * shredded arrays, are followed by moving cursors, so only what is tested or found is decoded.
 * Where a path goes on in another way, the part that it needs is put together and searched.
 *
 * @param needsValue false if it matters only whether there is a match
 */
record GroupSearches(LeafColumns columns, ValueColumns values, boolean needsValue) {
    /** The search for a path whose {@code $} is the group. */
    GroupSearch from(ValueGroup group, VariantPath path, boolean isElement) {
        return Segment.refersToRoot(path)
                ? rebuilding(new PathEnd(group, path), false)
                : searchOf(group, path, isElement);
    }

    private GroupSearch searchOf(ValueGroup group, VariantPath path, boolean isElement) {
        PathEnd end = PathEnd.of(group, path);
        // An element with nothing in its columns is a Variant null.
        boolean neverMissing = isElement && path.steps().isEmpty();
        if (!end.isInContainer()) {
            return new LeafSearch(end, neverMissing, columns, values);
        }
        GroupSearch elements = inElements(end);
        return elements != null ? elements : rebuilding(end, neverMissing);
    }

    /** Null unless the path goes on into a shredded array, by a step that columns can decide. */
    private @Nullable GroupSearch inElements(PathEnd end) {
        List<PathStep> steps = end.rest().steps();
        if (steps.isEmpty() || !(end.group().typed() instanceof Typed.ArrayOf array)) {
            return null;
        }
        ValueGroup element = array.element();
        int index = steps.get(0) instanceof PathStep.Index step ? step.index() : -1;
        Condition condition = Segment.conditionOf(steps.get(0));
        if (index < 0 && (condition == null || !ElementFilter.canDecide(condition, element))) {
            return null;
        }
        ElementFilter filter =
                condition == null ? null : ElementFilter.of(condition, element, columns, values);
        GroupSearch next = searchOf(element, VariantPath.of(steps.subList(1, steps.size())), true);
        return new ElementSearch(
                array,
                columns.anyOf(element.firstColumn(), element.endColumn()),
                index,
                filter,
                next,
                new LeafSearch(end, false, columns, values));
    }

    private GroupSearch rebuilding(PathEnd end, boolean neverMissing) {
        // Where no value is needed, a container that is there need not be filled.
        boolean empty = end.rest().steps().isEmpty() && !needsValue;
        return rebuilding(end, empty ? List.of() : List.of(end.rest()), neverMissing);
    }

    /** Puts some parts of a group together, and searches those. */
    GroupSearch rebuilding(PathEnd end, List<VariantPath> parts, boolean neverMissing) {
        BuilderSink out = new BuilderSink();
        GroupRebuilder group =
                new GroupRebuilder(
                        null,
                        end.group(),
                        PathTree.of(parts),
                        new GroupRebuilder.Context(columns, values, out));
        return (row, slot, matches) ->
                group.append(row, slot)
                        ? matches.addAll(end.rest(), out.build().root())
                        : neverMissing && matches.add(Found.NULL);
    }
}
