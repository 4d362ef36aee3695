package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.parquet.read.decoding.ValueDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column in a batch of rows. An entry is a long, or a slice of bytes as {@link
 * ValueDecoder} spells it. A null's value is 0. The content is valid until the next batch is read.
 */
public final class Vector {
    /** What the entries are, and so how they are ordered. */
    public enum Form {
        INTEGER,
        /** The bits of a double. */
        FLOATING,
        /** Bytes, which compare as unsigned numbers. */
        BINARY
    }

    /** The dictionary id of an entry that has none. */
    public static final int NO_ID = -1;

    final long[] values;
    final boolean[] nulls;

    /** False if no entry is null. */
    boolean hasNulls;

    /** The array that the slices point into, but for those that have an array of their own. */
    byte[] sharedBytes = {};

    /** Whether the entries are text that is yet to be checked for UTF-8. */
    boolean uncheckedText;

    private byte @Nullable [] @Nullable [] ownBytes;
    private @Nullable String @Nullable [] failures;
    private @Nullable Vector dictionary;

    /** Valid only while there is a dictionary. */
    int[] ids = {};

    Vector(int capacity) {
        this.values = new long[capacity];
        this.nulls = new boolean[capacity];
    }

    public boolean isNull(int index) {
        return nulls[index];
    }

    public long value(int index) {
        return values[index];
    }

    public byte[] bytes(int index) {
        byte[] own = ownBytes(index);
        return own == null ? sharedBytes : own;
    }

    public int offset(int index) {
        return ValueDecoder.offset(values[index]);
    }

    public int length(int index) {
        return ValueDecoder.length(values[index]);
    }

    /** The distinct values that some entries were taken from, so that each is worked on once. */
    public @Nullable Vector dictionary() {
        return dictionary;
    }

    /** An entry's index in the {@link #dictionary}, or {@link #NO_ID}, which a null may have. */
    public int id(int index) {
        return dictionary == null ? NO_ID : ids[index];
    }

    public int capacity() {
        return values.length;
    }

    public void set(int index, long value) {
        values[index] = value;
        nulls[index] = false;
        if (dictionary != null) {
            ids[index] = NO_ID;
        }
    }

    /** The vector keeps the array, which must not change during the batch. */
    public void set(int index, byte[] bytes, int offset, int length) {
        if (ownBytes == null) {
            ownBytes = new byte[values.length][];
        }
        ownBytes[index] = bytes;
        set(index, ValueDecoder.slice(offset, length));
    }

    public void setNull(int index) {
        set(index, 0);
        nulls[index] = true;
        hasNulls = true;
    }

    /** Makes an entry null, and notes why. It is an error only if the query uses the entry. */
    public void setFailure(int index, String message) {
        if (failures == null) {
            failures = new String[values.length];
        }
        failures[index] = message;
        setNull(index);
    }

    /** Forgets all but the arrays of values and nulls, which the caller fills. */
    void reset() {
        hasNulls = false;
        uncheckedText = false;
        ownBytes = null;
        failures = null;
        dictionary = null;
    }

    void resetToNulls(int count) {
        reset();
        Arrays.fill(values, 0, count, 0);
        Arrays.fill(nulls, 0, count, true);
        hasNulls = true;
    }

    /**
     * Replaces the values, which are ids, by those entries of a dictionary. Its last entry must be
     * a null, and is the one that nulls get.
     */
    void lookUp(Vector entries, int count) {
        if (ids.length == 0) {
            ids = new int[values.length];
        }
        int nullId = hasNulls ? entries.capacity() - 1 : 0;
        for (int i = 0; i < count; i++) {
            int id = (int) values[i] | (nullId & -(nulls[i] ? 1 : 0));
            ids[i] = id;
            values[i] = entries.values[id];
        }
        sharedBytes = entries.sharedBytes;
        for (int i = 0; entries.hasNulls && i < count; i++) {
            nulls[i] = entries.nulls[ids[i]];
        }
        hasNulls |= entries.hasNulls;
        for (int i = 0; entries.failures != null && i < count; i++) {
            String failure = entries.failures[ids[i]];
            if (failure != null) {
                setFailure(i, failure);
            }
        }
        dictionary = entries;
    }

    /** A dictionary for {@link #lookUp}. Its last entry does not count for {@link #hasNulls}. */
    static Vector dictionaryOf(int size) {
        Vector entries = new Vector(size + 1);
        entries.nulls[size] = true;
        return entries;
    }

    /** Slices without an array of their own must point into the same shared bytes in both. */
    void copy(int index, Vector from, int fromIndex) {
        String failure = from.failures == null ? null : from.failures[fromIndex];
        byte[] own = from.ownBytes(fromIndex);
        if (failure != null) {
            setFailure(index, failure);
        } else if (from.nulls[fromIndex]) {
            setNull(index);
        } else if (own != null) {
            set(index, own, from.offset(fromIndex), from.length(fromIndex));
        } else {
            set(index, from.values[fromIndex]);
        }
    }

    private byte @Nullable [] ownBytes(int index) {
        if (dictionary != null && ids[index] != NO_ID) {
            return dictionary.ownBytes(ids[index]);
        }
        return ownBytes == null ? null : ownBytes[index];
    }

    /** Moves the entries at some ascending indexes to the front. */
    void retain(int[] indexes, int count) {
        for (int i = 0; i < count; i++) {
            int from = indexes[i];
            values[i] = values[from];
            nulls[i] = nulls[from];
            if (dictionary != null) {
                ids[i] = ids[from];
            }
            if (ownBytes != null) {
                ownBytes[i] = ownBytes[from];
            }
            if (failures != null) {
                failures[i] = failures[from];
            }
        }
    }

    /** Refuses any of these entries that is text, but not UTF-8. */
    void checkText(int from, int to) {
        for (int i = from; uncheckedText && i < to; i++) {
            if (!nulls[i]) {
                Utf8.check(bytes(i), offset(i), length(i));
            }
        }
    }

    boolean isFailure(int index) {
        return failures != null && failures[index] != null;
    }

    boolean hasFailures() {
        return failures != null;
    }

    /** Becomes a copy of another vector's first entries. */
    void resetTo(Vector other, int count) {
        reset();
        sharedBytes = other.sharedBytes;
        for (int i = 0; i < count; i++) {
            copy(i, other, i);
        }
    }

    /** Becomes the text of another vector's failures. */
    void resetToFailures(Vector of, int count) {
        resetToNulls(count);
        for (int i = 0; of.failures != null && i < count; i++) {
            String failure = of.failures[i];
            if (failure != null) {
                byte[] text = failure.getBytes(StandardCharsets.UTF_8);
                set(i, text, 0, text.length);
            }
        }
    }
}
