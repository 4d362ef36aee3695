package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.internal.encoding.Bytes;

/** Numbers distinct byte strings from 0, in the order they are added. */
public final class ByteDictionary {
    public static final int ABSENT = -1;

    /** A smaller table stays in the processor's cache. */
    static final int MIN_PREFETCHED_SLOTS = 1 << 14;

    private final ByteStrings entries = new ByteStrings();

    /** A hash in the high half and an id plus one in the low half; 0 is a free slot. */
    private long[] slots = new long[8];

    @SuppressWarnings("UnusedVariable") // Without it the compiler would drop the loads.
    private int prefetched;

    public ByteStrings entries() {
        return entries;
    }

    /** The id of these bytes, or {@link #ABSENT}. */
    public int find(byte[] bytes, int offset, int length) {
        return (int) slots[slotOf(Bytes.hash(bytes, offset, length), bytes, offset, length)] - 1;
    }

    /** The id of these bytes, which are added if they are new. */
    public int add(byte[] bytes, int offset, int length) {
        return add(Bytes.hash(bytes, offset, length), bytes, offset, length);
    }

    /** The same, for bytes whose {@link Bytes#hash} is known. */
    public int add(int hash, byte[] bytes, int offset, int length) {
        int slot = slotOf(hash, bytes, offset, length);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        entries.add(bytes, offset, length);
        slots[slot] = (long) hash << Integer.SIZE | entries.count();
        if (entries.count() > slots.length / 2) {
            grow();
        }
        return entries.count() - 1;
    }

    /**
     * Loads what adding bytes of these hashes will need. With no branch, the cache misses overlap.
     */
    public void prefetch(int[] hashes, int count) {
        byte[] data = entries.array();
        if (slots.length < MIN_PREFETCHED_SLOTS) {
            return;
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int id = Math.max((int) slots[hashes[i] & (slots.length - 1)] - 1, 0);
            sum += data[Math.min(entries.offset(id), data.length - 1)];
        }
        prefetched = sum;
    }

    public long retainedBytes() {
        return entries.retainedBytes() + (long) Long.BYTES * slots.length;
    }

    private int slotOf(int hash, byte[] bytes, int offset, int length) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0
                    || (hashOf(entry) == hash && matches((int) entry - 1, bytes, offset, length))) {
                return slot;
            }
        }
    }

    private boolean matches(int id, byte[] bytes, int offset, int length) {
        return entries.length(id) == length
                && Bytes.equal(entries.array(), entries.offset(id), bytes, offset, length);
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = hashOf(entry) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }

    private static int hashOf(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }
}
