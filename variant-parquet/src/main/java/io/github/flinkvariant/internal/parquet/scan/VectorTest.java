package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tests the entries of one operand's vectors. Each entry of a dictionary is tested once. */
final class VectorTest {
    private static final byte UNTESTED = -1;
    private static final byte FAILS = 0;
    private static final byte PASSES = 1;
    private static final int WORD_SHIFT = 6;

    private final RowFilter.Test test;
    private final VectorType type;
    private final byte nullVerdict;
    private final @Nullable LongRanges ranges;
    private @Nullable Vector dictionary;
    private final byte[] passed = new byte[FlatColumn.MAX_SPAN];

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
        int count = batch.count();
        if (vector.dictionary() != null) {
            testIds(vector, vector.dictionary(), count);
        } else {
            for (int i = 0; i < count; i++) {
                passed[i] = verdict(vector, i);
            }
        }
        int index = batch.row(0) / Long.SIZE;
        long word = words[index];
        for (int i = 0; i < count; i++) {
            int row = batch.row(i);
            if (row >>> WORD_SHIFT != index) {
                words[index] = word;
                index = row >>> WORD_SHIFT;
                word = 0;
            }
            word |= (long) passed[i] << row;
        }
        words[index] = word;
    }

    private void testIds(Vector vector, Vector entries, int count) {
        if (entries != dictionary) {
            dictionary = entries;
            verdicts = new byte[entries.capacity() + 1];
            Arrays.fill(verdicts, UNTESTED);
        }
        for (int i = 0; i < count; i++) {
            int slot = vector.ids[i] - Vector.NO_ID;
            byte verdict = verdicts[slot];
            if (verdict == UNTESTED) {
                verdict = verdict(vector, i);
                verdicts[slot] = slot == 0 ? UNTESTED : verdict;
            }
            passed[i] = verdict;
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
