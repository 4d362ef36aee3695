package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.ByteBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.shredding.ShreddingSchema.Field;
import io.github.flinkvariant.shredding.ShreddingSchema.ObjectOf;
import java.util.Arrays;
import java.util.List;

/**
 * Writes the shredded fields of an object.
 *
 * <p>Every entry of this group owes an entry to each column beneath it, but most fields are absent
 * from most rows. So the group only counts its run of entries with equal levels, and a field
 * catches up when it next has a value or the levels change. A row then costs what it holds.
 */
final class ObjectShredder {
    private static final int NOT_SHREDDED = -1;

    private final FieldNames names;
    private final int definitionLevel;
    private final ValueShredder[] fields;
    private final int[] fieldByName;

    private int runRepetition;
    private int runDefinition;
    private int runLength;

    /** How many entries of the run each field has been given. */
    private final int[] written;

    private int[] leftovers = new int[0];

    ObjectShredder(
            ObjectOf schema, ShredContext context, int repetitionLevel, int definitionLevel) {
        List<Field> shredded = schema.fields();
        this.names = context.names;
        this.definitionLevel = definitionLevel;
        this.fields = new ValueShredder[shredded.size()];
        this.written = new int[shredded.size()];

        int[] numbers = shredded.stream().mapToInt(field -> names.add(field.name())).toArray();
        this.fieldByName = new int[Arrays.stream(numbers).max().orElseThrow() + 1];
        Arrays.fill(fieldByName, NOT_SHREDDED);
        for (int i = 0; i < fields.length; i++) {
            fieldByName[numbers[i]] = i;
            fields[i] =
                    new ValueShredder(
                            shredded.get(i).schema(), context, repetitionLevel, definitionLevel);
        }
    }

    /** Returns whether the object has other fields too, which are then all that is in rest. */
    boolean write(int repetition, VariantObject object, ByteBuilder rest) {
        writeAbsent(repetition, definitionLevel, 1);
        int leftoverCount = 0;
        for (int i = 0; i < object.size(); i++) {
            int name = names.resolve(object.metadata(), object.keyId(i));
            int field = name >= 0 && name < fieldByName.length ? fieldByName[name] : NOT_SHREDDED;
            if (field != NOT_SHREDDED) {
                catchUp(field, runLength - 1);
                written[field] = runLength;
                fields[field].write(repetition, object.value(i));
            } else {
                if (leftoverCount == leftovers.length) {
                    leftovers = Arrays.copyOf(leftovers, object.size());
                }
                leftovers[leftoverCount++] = i;
            }
        }
        if (leftoverCount == 0) {
            return false;
        }
        rest.clear();
        object.writeFields(leftovers, leftoverCount, rest);
        return true;
    }

    void writeAbsent(int repetition, int definition, int count) {
        if (repetition != runRepetition || definition != runDefinition) {
            endRun();
            runRepetition = repetition;
            runDefinition = definition;
        }
        runLength += count;
    }

    void flush() {
        endRun();
        for (ValueShredder field : fields) {
            field.flush();
        }
    }

    private void endRun() {
        for (int field = 0; field < fields.length; field++) {
            catchUp(field, runLength);
            written[field] = 0;
        }
        runLength = 0;
    }

    private void catchUp(int field, int entries) {
        int missed = entries - written[field];
        if (missed > 0) {
            fields[field].writeAbsent(runRepetition, runDefinition, missed);
        } else if (missed < 0) {
            throw VariantException.malformed("an object has a key more than once");
        }
    }
}
