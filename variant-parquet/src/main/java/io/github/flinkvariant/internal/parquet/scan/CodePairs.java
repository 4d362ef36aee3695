package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.shredding.NumberDictionary;

/** Numbers the pairs of a group and the code of one more key, from 0. */
final class CodePairs {
    private static final int MAX_TABLE_BITS = 19;

    private final NumberDictionary pairs = new NumberDictionary();

    /** While few pairs are possible: for each, its number plus one, or 0 if that is not known. */
    private int[] table = {0};

    private int groupBits;
    private int codeBits;

    /** Replaces each row's group by its pair. The limits lie above every group and every code. */
    void split(int[] groups, int groupLimit, int[] codes, int codeLimit, int count) {
        if (groupLimit > 1 << groupBits || codeLimit > 1 << codeBits) {
            groupBits = bitsFor(groupLimit);
            codeBits = bitsFor(codeLimit);
            table = new int[groupBits + codeBits > MAX_TABLE_BITS ? 0 : 1 << groupBits + codeBits];
        }
        int[] known = table;
        if (known.length == 0) {
            long[] wanted = new long[count];
            for (int i = 0; i < count; i++) {
                wanted[i] = pairOf(groups[i], codes[i]);
            }
            pairs.prefetch(wanted, count);
            for (int i = 0; i < count; i++) {
                groups[i] = pairs.add(wanted[i]);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            int slot = codes[i] << groupBits | groups[i];
            if (known[slot] == 0) {
                known[slot] = 1 + pairs.add(pairOf(groups[i], codes[i]));
            }
            groups[i] = known[slot] - 1;
        }
    }

    int size() {
        return pairs.count();
    }

    int parent(int pair) {
        return (int) (pairs.entries()[pair] >>> Integer.SIZE);
    }

    int code(int pair) {
        return (int) pairs.entries()[pair];
    }

    long retainedBytes() {
        return pairs.retainedBytes() + (long) Integer.BYTES * table.length;
    }

    private static long pairOf(int group, int code) {
        return (long) group << Integer.SIZE | code;
    }

    private static int bitsFor(int limit) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(limit - 1);
    }
}
