package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.internal.column.LeafColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets rows share the Variants that are pruned to one typed column: one for each dictionary entry,
 * and one for each depth at which the path can be missing. It serves streaming scans, which must
 * give a VARIANT where a batch scan gives the typed column.
 */
final class SharedValues {
    static final int NONE = -1;

    private static final int MAX_ENTRIES = 1 << 14;

    /** The groups from the root down to the column. */
    private final List<GroupRebuilder> groups;

    private final LeafColumn column;
    private final int depth;
    private @Nullable EncodedVariant[] values = {};

    private SharedValues(List<GroupRebuilder> groups, LeafColumn column, int depth) {
        this.groups = groups;
        this.column = column;
        this.depth = depth;
    }

    /** Null unless objects with one wanted field lead from the root to a typed column. */
    static @Nullable SharedValues of(GroupRebuilder root, int depth) {
        List<GroupRebuilder> groups = new ArrayList<>();
        GroupRebuilder group = root;
        while (group != null && group.typed() instanceof ObjectRebuilder object) {
            groups.add(group);
            group = object.soleField();
        }
        if (group == null
                || groups.isEmpty()
                || !(group.typed() instanceof ScalarRebuilder scalar)) {
            return null;
        }
        groups.add(group);
        return new SharedValues(groups, scalar.levels(), depth);
    }

    /** The place of a row's value, or {@link #NONE} if the column's entry does not decide it. */
    int placeOf(int row, int slot) {
        column.seek(row, depth, slot);
        if (column.hasValue()) {
            int id = column.value().dictionaryId();
            boolean conflicts = groups.get(groups.size() - 1).hasValue(row, slot);
            return id >= 0 && id < MAX_ENTRIES && !conflicts ? groups.size() + id : NONE;
        }
        int untyped = 0;
        while (groups.get(untyped).isTyped(row, slot)) {
            untyped++;
        }
        return groups.get(untyped).hasValue(row, slot) ? NONE : untyped;
    }

    @Nullable EncodedVariant get(int place) {
        return place < values.length ? values[place] : null;
    }

    void put(int place, EncodedVariant value) {
        if (place >= values.length) {
            values = Arrays.copyOf(values, 2 * place + 1);
        }
        values[place] = value;
    }
}
