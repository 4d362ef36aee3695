package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.internal.encoding.Bytes;
import java.util.Arrays;

/** Numbers distinct longs from 0, in the order they are added. */
public final class NumberDictionary {
    private long[] entries = new long[4];
    private int count;

    /** An id plus one; 0 is a free slot. */
    private int[] slots = new int[8];

    @SuppressWarnings("UnusedVariable") // Without it the compiler would drop the loads.
    private long prefetched;

    public int add(long value) {
        int slot = slotOf(value);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (count == entries.length) {
            grow();
            slot = slotOf(value);
        }
        entries[count] = value;
        slots[slot] = ++count;
        return count - 1;
    }

    /** See {@link ByteDictionary#prefetch}. */
    public void prefetch(long[] values, int size) {
        if (slots.length < ByteDictionary.MIN_PREFETCHED_SLOTS) {
            return;
        }
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += entries[Math.max(slots[Bytes.slot(values[i], slots.length)] - 1, 0)];
        }
        prefetched = sum;
    }

    /** The values by id, in the first {@link #count()} places. */
    public long[] entries() {
        return entries;
    }

    public int count() {
        return count;
    }

    public long retainedBytes() {
        return (long) Long.BYTES * entries.length + (long) Integer.BYTES * slots.length;
    }

    private int slotOf(long value) {
        int mask = slots.length - 1;
        int slot = Bytes.slot(value, slots.length);
        while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        entries = Arrays.copyOf(entries, count * 2);
        slots = new int[count * 4];
        for (int id = 0; id < count; id++) {
            slots[slotOf(entries[id])] = id + 1;
        }
    }
}
