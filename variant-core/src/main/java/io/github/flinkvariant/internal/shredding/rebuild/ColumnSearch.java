package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.path.Condition;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a path's first matches in the columns of a shredded Variant, which lies outside any list.
 * Rows must ascend.
 *
 * <p>Keys, and the wildcards, indexes and filters of shredded arrays, are followed by moving
 * cursors, so only what is tested or found is decoded. Where a path goes on in another way, the
 * part that it needs is put together and searched.
 */
public final class ColumnSearch {
    private final LeafColumns columns;
    private final ValueColumns values;
    private final Found found;
    private final GroupSearch root;

    /**
     * @param limit the number of matches at which a search ends
     * @param needsValue false if it matters only whether there is a match
     */
    public ColumnSearch(
            VariantLayout layout,
            VariantPath path,
            int limit,
            boolean needsValue,
            LeafColumns columns) {
        this.columns = columns;
        this.values = new ValueColumns(layout, columns);
        this.found = new Found(limit, needsValue);
        this.root =
                Segment.refersToRoot(path)
                        ? rebuilding(new PathEnd(layout.root(), path), false)
                        : searchOf(layout.root(), path, false);
    }

    /** Counts the matches in a row, up to the limit. */
    public int search(int row) {
        values.startVariant(row, 0);
        found.clear();
        root.search(row, 0, found);
        return found.count();
    }

    /** The first match, or a stand-in if no value is needed. It is valid until the next search. */
    public @Nullable VariantValue first() {
        return found.first();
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
        BuilderSink out = new BuilderSink();
        VariantPath rest = end.rest();
        // Where no value is needed, a container that is there need not be filled.
        PathTree paths =
                PathTree.of(
                        rest.steps().isEmpty() && !found.needsValue() ? List.of() : List.of(rest));
        GroupRebuilder group =
                new GroupRebuilder(
                        null, end.group(), paths, new GroupRebuilder.Context(columns, values, out));
        return (row, slot, matches) ->
                group.append(row, slot)
                        ? matches.addAll(rest, out.build().root())
                        : neverMissing && matches.add(Found.NULL);
    }
}
