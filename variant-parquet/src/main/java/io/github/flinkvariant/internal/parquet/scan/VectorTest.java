package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tests the entries of one operand's vectors. Each entry of a dictionary is tested once. */
final class VectorTest {
    private static final byte UNTESTED = -1;
    private static final byte FAILS = 0;
    private static final byte PASSES = 1;

    /** Multiplying by this moves the low bit of each byte into the top byte. */
    private static final long GATHER_BITS = 0x0102040810204080L;

    private final RowFilter.Test test;
    private final VectorType type;
    private final byte nullVerdict;
    private final @Nullable LongRanges ranges;
    private @Nullable Vector dictionary;

    /** By row, from the start of the word that holds the batch's first. */
    private final byte[] passed = new byte[FlatColumn.MAX_SPAN + 2 * Long.SIZE];

    /** By dictionary id, after a slot for entries without one, which stays untested. */
    private byte[] verdicts = {};

    VectorTest(RowFilter.Test test, VectorType type) {
        this.test = test;
        this.type = type;
        this.nullVerdict = test.bounds().orNull() ? PASSES : FAILS;
        this.ranges =
                type.form() == Vector.Form.BINARY
                        ? null
                        : new LongRanges(test.bounds().ranges(), type);
    }

    /** Sets the bit of each row of the batch whose first input matches. */
    void mark(VectorBatches batch, long[] words) {
        Vector vector = batch.uncheckedValues(0);
        int[] rows = batch.rows();
        int count = batch.count();
        int first = rows[0] & -Long.SIZE;
        int span = rows[count - 1] + 1 - first;
        if (vector.dictionary() != null) {
            testIds(vector, vector.dictionary(), rows, count, first);
        } else if (ranges != null && !vector.hasNulls) {
            for (int i = 0; i < count; i++) {
                passed[rows[i] - first] = ranges.contain(vector.values[i]) ? PASSES : FAILS;
            }
        } else {
            for (int i = 0; i < count; i++) {
                passed[rows[i] - first] = verdict(vector, i);
            }
        }
        for (int at = 0; at < span; at += Long.BYTES) {
            long bits = Bytes.getLong(passed, at) * GATHER_BITS >>> (Long.SIZE - Byte.SIZE);
            words[(first + at) / Long.SIZE] |= bits << (at % Long.SIZE);
        }
        Arrays.fill(passed, 0, span, FAILS);
    }

    private void testIds(Vector vector, Vector entries, int[] rows, int count, int first) {
        if (entries != dictionary) {
            dictionary = entries;
            verdicts = new byte[entries.capacity() + 1];
            Arrays.fill(verdicts, UNTESTED);
        }
        int signs = 0;
        for (int i = 0; i < count; i++) {
            byte verdict = verdicts[vector.ids[i] - Vector.NO_ID];
            passed[rows[i] - first] = verdict;
            signs |= verdict;
        }
        for (int i = 0; signs < 0 && i < count; i++) {
            int slot = vector.ids[i] - Vector.NO_ID;
            byte verdict = verdicts[slot];
            if (verdict == UNTESTED) {
                verdict = verdict(vector, i);
                verdicts[slot] = slot == 0 ? UNTESTED : verdict;
            }
            passed[rows[i] - first] = verdict;
        }
    }

    private byte verdict(Vector vector, int index) {
        if (vector.isNull(index)) {
            return nullVerdict;
        }
        if (ranges != null) {
            return ranges.contain(vector.value(index)) ? PASSES : FAILS;
        }
        if (!test.matches(type.keyOf(vector, index))) {
            return FAILS;
        }
        vector.checkText(index, index + 1);
        return PASSES;
    }
}
