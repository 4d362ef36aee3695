package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the shredded fields of an object, and gathers the others. */
final class ObjectShredder {
    /** A key that has no field, and has not been offered to the adder. */
    private static final int UNKNOWN = -1;

    private static final int REFUSED = -2;

    /** Each refused key is remembered, so an object that has this many is offered no more. */
    private static final int MAX_REFUSED = 16;

    private final ShredContext context;
    private final FieldNames names;
    private final int definitionLevel;
    private final EntryLog entries;
    private final EntryLog.Follower enclosing;
    private ValueShredder[] fields;
    private int[] fieldByName;

    /** For each field, the number of the last object that had it, to detect a repeated key. */
    private long[] writtenIn;

    private @Nullable FieldAdder adder;
    private int refused;
    private long objects;
    private int[] leftovers = {};

    ObjectShredder(Typed.ObjectOf layout, ShredContext context, EntryLog group) {
        List<ValueGroup> shredded = List.copyOf(layout.fields().values());
        this.context = context;
        this.names = context.names;
        this.definitionLevel = layout.level();
        this.entries = context.newLog(shredded.get(0));
        this.enclosing = group.follow(entries);
        this.fields = new ValueShredder[shredded.size()];
        this.writtenIn = new long[shredded.size()];

        int[] numbers = layout.fields().keySet().stream().mapToInt(names::add).toArray();
        this.fieldByName = new int[Arrays.stream(numbers).max().orElseThrow() + 1];
        Arrays.fill(fieldByName, UNKNOWN);
        for (int i = 0; i < fields.length; i++) {
            fieldByName[numbers[i]] = i;
            fields[i] = new ValueShredder(shredded.get(i), context, entries);
        }
        this.adder = context.adderOf(layout);
    }

    /**
     * Returns whether the object has unshredded fields. If so, {@code rest} is an object of those.
     */
    boolean write(int repetition, VariantObject object, ByteBuilder rest) {
        enclosing.claimLatest();
        entries.writeNulls(repetition, definitionLevel, 1);
        objects++;
        int leftoverCount = 0;
        for (int i = 0; i < object.size(); i++) {
            int name = names.resolve(object.metadata(), object.keyId(i));
            int field = name >= 0 && name < fieldByName.length ? fieldByName[name] : UNKNOWN;
            if (field == UNKNOWN && adder != null) {
                field = offer(adder, object, i);
            }
            if (field < 0) {
                if (leftoverCount == leftovers.length) {
                    leftovers = Arrays.copyOf(leftovers, object.size());
                }
                leftovers[leftoverCount++] = i;
            } else if (writtenIn[field] == objects) {
                throw VariantException.malformed("an object has a key more than once");
            } else {
                writtenIn[field] = objects;
                fields[field].write(repetition, object.value(i));
            }
        }
        if (leftoverCount == 0) {
            return false;
        }
        rest.clear();
        object.writeFields(leftovers, leftoverCount, rest);
        return true;
    }

    /** Tries to make a key a field, and returns the field's index or {@link #REFUSED}. */
    private int offer(FieldAdder target, VariantObject object, int index) {
        if (!target.hasRoom() || refused == MAX_REFUSED) {
            adder = null;
            return REFUSED;
        }
        String key = object.key(index);
        ValueGroup layout = target.add(key, object.value(index));
        int field = layout == null ? REFUSED : fields.length;
        if (layout == null) {
            refused++;
        } else {
            fields = Arrays.copyOf(fields, field + 1);
            writtenIn = Arrays.copyOf(writtenIn, field + 1);
            fields[field] = new ValueShredder(layout, context, entries);
        }
        int name = names.addLate(key);
        int known = fieldByName.length;
        if (name >= known) {
            fieldByName = Arrays.copyOf(fieldByName, name + 1);
            Arrays.fill(fieldByName, known, name, UNKNOWN);
        }
        fieldByName[name] = field;
        return field;
    }
}
