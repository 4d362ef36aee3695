package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Appends a shredded object: its shredded fields, and those left over in {@code value}. */
final class ObjectRebuilder extends TypedRebuilder {
    private final GroupRebuilder[] fields;
    private final Agenda agenda;
    private final LeafColumn levels;
    private final boolean allKeys;
    private final Leftovers leftovers;

    /** The wanted keys that are not shredded, unless all keys are wanted. */
    private final List<PathTree> wantedLeftovers = new ArrayList<>();

    private final VariantSink out;

    ObjectRebuilder(Typed.ObjectOf object, PathTree paths, GroupRebuilder.Context context) {
        this.allKeys = paths.hasAllKeys();
        this.out = context.out();
        SortedMap<byte[], GroupRebuilder> wanted = new TreeMap<>(Arrays::compareUnsigned);
        for (String name : allKeys ? object.fields().keySet() : paths.keys()) {
            PathTree fieldPaths = Objects.requireNonNull(paths.field(name));
            ValueGroup group = object.fields().get(name);
            if (group == null) {
                wantedLeftovers.add(fieldPaths);
            } else {
                wanted.put(Utf8.encode(name), new GroupRebuilder(name, group, fieldPaths, context));
            }
        }
        this.fields = wanted.values().toArray(GroupRebuilder[]::new);
        this.leftovers = new Leftovers(wanted.keySet().toArray(byte[][]::new), paths, out);
        this.agenda = new Agenda(fields.length);
        this.levels = context.columns().anyOf(object.firstColumn(), object.endColumn());
    }

    @Override
    LeafColumn levels() {
        return levels;
    }

    @Override
    boolean needsValue() {
        return allKeys || !wantedLeftovers.isEmpty();
    }

    @Override
    void append(int row, int slot, @Nullable VariantValue value) {
        out.beginObject();
        int due = value == null ? Leftovers.NONE : startLeftovers(value);
        long[] awake = agenda.awakeIn(row);
        for (int word = 0; word < awake.length; word++) {
            for (long bits = awake[word]; bits != 0; bits &= bits - 1) {
                int field = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                while (due <= field) {
                    due = leftovers.append(due);
                }
                if (!fields[field].append(row, slot)) {
                    agenda.sleep(field, fields[field].nextRow());
                }
            }
        }
        while (due != Leftovers.NONE) {
            due = leftovers.append(due);
        }
        out.endObject();
    }

    /** The one field that is wanted, if there is just one and it is shredded. */
    @Nullable GroupRebuilder soleField() {
        return fields.length == 1 && !needsValue() ? fields[0] : null;
    }

    /** Returns the shredded field before which the first leftover one is due. */
    private int startLeftovers(VariantValue value) {
        if (value.type() != VariantType.OBJECT) {
            throw VariantException.malformed("a value that is not an object has shredded fields");
        }
        if (allKeys) {
            return leftovers.start(value);
        }
        VariantObject object = value.asObject();
        for (PathTree field : wantedLeftovers) {
            field.copyFrom(object, out);
        }
        return Leftovers.NONE;
    }
}
