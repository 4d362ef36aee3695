package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.encoding.VariantLimits;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the elements of the array at a path, or the fields of the object there in key
 * order, and searches each. Those of a shredded array stay in their columns. The Variant column
 * lies outside any list, and rows must ascend.
 */
public final class ColumnChildren {
    /** What to look for in each child. See {@link ColumnSearch} for the last two. */
    public record Target(VariantPath path, int limit, boolean needsValue) {}

    private final PathEnd end;
    private final ValueColumns values;
    private final @Nullable Target target;
    private final Found found;

    /** If the path ends at a shredded array: that, a column beneath it, and the search in it. */
    private final Typed.@Nullable ArrayOf array;

    private final @Nullable LeafColumn levels;
    private final @Nullable GroupSearch inElement;

    /** Finds the container where it is not a shredded array. */
    private final GroupSearch container;

    private final Found containerFound = new Found(1, true);
    private @Nullable VariantArray elements;
    private @Nullable VariantObject fields;
    private int[] keyOrder = {};
    private boolean inColumns;
    private int row;
    private int size;
    private int position;

    /** The path has only keys and indexes. Without a target, the children are only counted. */
    public ColumnChildren(
            VariantLayout layout, VariantPath path, @Nullable Target target, LeafColumns columns) {
        this.end = PathEnd.of(layout.root(), path);
        this.values = new ValueColumns(layout, columns);
        this.target = target;
        this.found = target == null ? containerFound : new Found(target.limit, target.needsValue);
        this.array =
                end.rest().steps().isEmpty() && end.group().typed() instanceof Typed.ArrayOf typed
                        ? typed
                        : null;
        ValueGroup element = array == null ? null : array.element();
        this.inElement =
                element == null || target == null
                        ? null
                        : new GroupSearches(columns, values, target.needsValue)
                                .from(element, target.path, true);
        this.levels =
                element == null ? null : columns.anyOf(element.firstColumn(), element.endColumn());
        this.container =
                array == null && end.isInContainer()
                        ? new GroupSearches(columns, values, true)
                                .rebuilding(end, List.of(neededPart(end.rest(), target)), false)
                        : new LeafSearch(end, false, columns, values);
    }

    /** Moves before the first child of a row. */
    public void start(int next) {
        row = next;
        position = -1;
        size = 0;
        fields = null;
        values.startVariant(row, 0);
        if (array != null && levels != null) {
            int level = levels.seek(row, 0, 0);
            inColumns = level > array.level();
            if (level >= array.level()) {
                return;
            }
        }
        containerFound.clear();
        container.search(row, 0, containerFound);
        VariantValue value = containerFound.first();
        if (value != null && value.type() == VariantType.ARRAY) {
            elements = value.asArray();
            size = elements.size();
        } else if (value != null && value.type() == VariantType.OBJECT) {
            fields = value.asObject();
            keyOrder = fields.keyOrder();
            size = keyOrder.length;
        }
    }

    /** Moves to the next child, and returns false if the row has no more. */
    public boolean next() {
        position++;
        if (!inColumns || levels == null) {
            return position < size;
        }
        // A few bytes of levels can describe billions of elements.
        VariantLimits.checkSize("value", position);
        return position == 0 || levels.nextElement(row, 1, position - 1);
    }

    /** The child's place, from 0. */
    public int position() {
        return position;
    }

    /** A copy of the child's key in UTF-8, or null for an element. */
    public byte @Nullable [] key() {
        return fields == null ? null : fields.keyBytes(keyOrder[position]);
    }

    /** Counts the target's matches in the child, up to its limit. */
    public int search() {
        found.clear();
        if (inColumns) {
            Objects.requireNonNull(inElement).search(row, position, found);
        } else {
            found.addAll(
                    Objects.requireNonNull(target).path,
                    fields == null
                            ? Objects.requireNonNull(elements).get(position)
                            : fields.value(keyOrder[position]));
        }
        return found.count();
    }

    /** See {@link ColumnSearch#first}. It is valid until the next move. */
    public @Nullable VariantValue first() {
        return found.first();
    }

    private static VariantPath neededPart(VariantPath container, @Nullable Target target) {
        return target == null || Segment.refersToRoot(target.path)
                ? container
                : container.then(Segment.CHILDREN).then(target.path.steps());
    }
}
