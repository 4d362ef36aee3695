package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.ByteBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.shredding.ShreddingSchema.Field;
import io.github.flinkvariant.shredding.ShreddingSchema.ObjectOf;
import java.util.Arrays;
import java.util.List;

/** Writes the shredded fields of an object, and gathers the others. */
final class ObjectShredder {
    private static final int NOT_SHREDDED = -1;

    private final FieldNames names;
    private final int definitionLevel;
    private final EntryLog entries;
    private final EntryLog.Follower enclosing;
    private final ValueShredder[] fields;
    private final int[] fieldByName;

    /** The last object that had each field. A repeated key would shift its columns by a row. */
    private final long[] writtenIn;

    private long objects;
    private int[] leftovers = {};

    /** The levels are those of {@code typed_value}. */
    ObjectShredder(
            ObjectOf schema,
            ShredContext context,
            EntryLog group,
            int repetitionLevel,
            int definitionLevel) {
        List<Field> shredded = schema.fields();
        this.names = context.names;
        this.definitionLevel = definitionLevel;
        this.entries = context.newLog();
        this.enclosing = group.follow(entries);
        this.fields = new ValueShredder[shredded.size()];
        this.writtenIn = new long[shredded.size()];

        int[] numbers = shredded.stream().mapToInt(field -> names.add(field.name())).toArray();
        this.fieldByName = new int[Arrays.stream(numbers).max().orElseThrow() + 1];
        Arrays.fill(fieldByName, NOT_SHREDDED);
        for (int i = 0; i < fields.length; i++) {
            fieldByName[numbers[i]] = i;
            fields[i] =
                    new ValueShredder(
                            shredded.get(i).schema(),
                            context,
                            entries,
                            repetitionLevel,
                            definitionLevel);
        }
    }

    /** Returns whether the object has other fields too, which are then all that is in rest. */
    boolean write(int repetition, VariantObject object, ByteBuilder rest) {
        enclosing.claimLatest();
        entries.writeNulls(repetition, definitionLevel, 1);
        objects++;
        int leftoverCount = 0;
        for (int i = 0; i < object.size(); i++) {
            int name = names.resolve(object.metadata(), object.keyId(i));
            int field = name >= 0 && name < fieldByName.length ? fieldByName[name] : NOT_SHREDDED;
            if (field == NOT_SHREDDED) {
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
}
