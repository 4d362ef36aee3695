package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.path.PathNeeds;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a value that some paths need. Where a path ends, everything is kept. On the way
 * there a value keeps its kind: an object has only the wanted keys, an array has all its elements
 * or, if no path enters it, none, and a scalar stays. Behind {@code .*}, the fields of an object
 * are kept as the elements of an array are.
 */
final class PathTree {
    static final PathTree WHOLE = of(List.of(VariantPath.ROOT));

    private final Map<String, PathTree> fields = new LinkedHashMap<>();
    private final byte[] key;
    private @Nullable PathTree elements;
    private boolean whole;
    private boolean anyField;

    private PathTree(String key) {
        this.key = Utf8.encode(key);
    }

    static PathTree of(List<VariantPath> paths) {
        PathTree root = new PathTree("");
        paths.forEach(path -> PathNeeds.of(path).forEach(root::add));
        return root;
    }

    private void add(VariantPath path) {
        PathTree node = this;
        for (PathStep step : path.steps()) {
            node = node.child(step);
        }
        node.whole = true;
    }

    boolean isWhole() {
        return whole;
    }

    /** Whether some part of every field is wanted. */
    boolean hasAllKeys() {
        return whole || anyField;
    }

    /** The wanted keys, unless all are. */
    Set<String> keys() {
        return fields.keySet();
    }

    @Nullable PathTree field(String name) {
        if (anyField && !whole) {
            // Joining what the name and what .* want could multiply the tree.
            return fields.containsKey(name) ? WHOLE : elements;
        }
        return whole ? this : fields.get(name);
    }

    @Nullable PathTree elements() {
        return whole ? this : elements;
    }

    /** Appends the wanted parts of a value. */
    void copy(VariantValue value, VariantSink out) {
        if (!whole && value.type() == VariantType.OBJECT) {
            VariantObject object = value.asObject();
            out.beginObject();
            if (anyField) {
                for (int i = 0; i < object.size(); i++) {
                    out.key(object, i);
                    copyValue(object, i, out);
                }
            } else {
                for (PathTree field : fields.values()) {
                    field.copyFrom(object, out);
                }
            }
            out.endObject();
        } else if (!whole && value.type() == VariantType.ARRAY) {
            VariantArray array = value.asArray();
            out.beginArray();
            for (int i = 0; elements != null && i < array.size(); i++) {
                elements.copy(array.get(i), out);
            }
            out.endArray();
        } else {
            out.append(value);
        }
    }

    /** Appends the wanted parts of a field's value, given {@link #hasAllKeys}. */
    void copyValue(VariantObject object, int index, VariantSink out) {
        PathTree parts = whole ? this : Objects.requireNonNull(field(object.key(index)));
        parts.copy(object.value(index), out);
    }

    /** Appends the field that this node stands for, if the object has it. */
    void copyFrom(VariantObject object, VariantSink out) {
        int index = object.indexOf(key);
        if (index >= 0) {
            out.key(object, index);
            copy(object.value(index), out);
        }
    }

    private PathTree child(PathStep step) {
        if (step instanceof PathStep.Key field) {
            return fields.computeIfAbsent(field.name(), PathTree::new);
        }
        anyField |= step.equals(Segment.CHILDREN);
        if (elements == null) {
            elements = new PathTree("");
        }
        return elements;
    }
}
