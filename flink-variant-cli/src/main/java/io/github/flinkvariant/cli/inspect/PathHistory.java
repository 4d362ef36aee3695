package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One path through all periods so far: whether it is in use, as which types, and its changes. */
final class PathHistory {
    private static final PathStep ANY_KEY = VariantPath.parse("$.*").steps().get(0);

    /** An object is a map if it has many keys in all, and few of them at a time. */
    private static final int MIN_MAP_KEYS = 100;

    private static final int MAP_KEYS_PER_FIELD = 20;

    private final VariantPath path;
    private final PathBudget budget;
    private final Presence presence = new Presence();
    private final Map<String, Presence> types = new TreeMap<>();
    private final Map<PathStep, PathHistory> children = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private long valuesInThisPeriod;
    private long objects;
    private long fields;
    private boolean isMap;

    PathHistory(VariantPath path, PathBudget budget) {
        this.path = path;
        this.budget = budget;
    }

    /**
     * Counts a value, and all inside it. Only the first that one parent has at this path counts as
     * its presence.
     */
    void add(VariantValue value, boolean isFirst) {
        if (isFirst) {
            presence.count();
        }
        valuesInThisPeriod++;
        if (value.type() != VariantType.NULL) {
            types.computeIfAbsent(TypeNames.classOf(value.type()), type -> new Presence()).count();
        }
        if (value.type() == VariantType.OBJECT) {
            addFields(value.asObject());
        } else if (value.type() == VariantType.ARRAY) {
            VariantArray array = value.asArray();
            for (int i = 0; i < array.size(); i++) {
                addChild(PathNode.ELEMENTS, array.get(i), i == 0);
            }
        }
    }

    /**
     * Compares a period with those before it.
     *
     * @param parents how many values could have had this path
     * @param isNews false if there is nothing to compare with, or a parent's change says it all
     */
    void endPeriod(int period, long parents, boolean isNews) {
        String before = type();
        children.forEach(
                (step, child) -> {
                    Presence holder =
                            types.getOrDefault(
                                    step.equals(PathNode.ELEMENTS)
                                            ? TypeNames.ARRAY
                                            : TypeNames.OBJECT,
                                    new Presence());
                    boolean isNewMap = step.equals(ANY_KEY) && child.type() == null;
                    child.endPeriod(
                            period,
                            holder.inThisPeriod(),
                            isNews && before != null && holder.isInUse() && !isNewMap);
                });
        presence.endPeriod(parents);
        types.values().forEach(type -> type.endPeriod(valuesInThisPeriod));
        valuesInThisPeriod = 0;
        if (isNews && !Objects.equals(before, type())) {
            changes.add(new Change(period, path, before, type()));
        }
    }

    /** This path and those below it, as far as they are in the scope. */
    Stream<PathHistory> within(Scope scope) {
        List<PathHistory> found = new ArrayList<>(List.of(this));
        for (int i = 0; i < found.size(); i++) {
            found.get(i).children.values().stream()
                    .filter(child -> scope.shows(child.path))
                    .forEach(found::add);
        }
        return found.stream();
    }

    VariantPath path() {
        return path;
    }

    List<Change> changes() {
        return changes;
    }

    /** Null if the path is not in use. A whole number among fractions is no type of its own. */
    private @Nullable String type() {
        if (!presence.isInUse()) {
            return null;
        }
        Set<String> inUse = new TreeSet<>(types.keySet());
        inUse.removeIf(type -> !Objects.requireNonNull(types.get(type)).isInUse());
        if (inUse.contains(TypeNames.DECIMAL) || inUse.contains(TypeNames.DOUBLE)) {
            inUse.remove(TypeNames.BIGINT);
        }
        return inUse.isEmpty() ? "NULL" : String.join(" or ", inUse);
    }

    private void addFields(VariantObject object) {
        objects++;
        fields += object.size();
        if (!isMap
                && children.size() > MIN_MAP_KEYS
                && children.size() * objects > MAP_KEYS_PER_FIELD * fields) {
            isMap = true;
            forgetKeys();
        }
        for (int i = 0; i < object.size(); i++) {
            addChild(
                    isMap ? ANY_KEY : new PathStep.Key(object.key(i)),
                    object.value(i),
                    !isMap || i == 0);
        }
    }

    private void addChild(PathStep step, VariantValue value, boolean isFirst) {
        PathHistory child = children.get(step);
        if (child == null) {
            if (!budget.admit(path.then(step).toString().length())) {
                return;
            }
            child = new PathHistory(path.then(step), budget);
            children.put(step, child);
        }
        child.add(value, isFirst);
    }

    private void forgetKeys() {
        for (PathStep step : List.copyOf(children.keySet())) {
            if (step instanceof PathStep.Key) {
                Objects.requireNonNull(children.remove(step))
                        .within(new Scope())
                        .forEach(below -> budget.release(below.path.toString().length()));
            }
        }
    }
}
