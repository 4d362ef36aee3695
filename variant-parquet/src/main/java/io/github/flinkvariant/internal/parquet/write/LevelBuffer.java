package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.encoding.Bytes;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/** The repetition and definition levels of one page, as runs of equal pairs. */
final class LevelBuffer {
    private static final int REPETITION_SHIFT = 16;
    private static final int DEFINITION_SHIFT = 0;
    private static final int LEVEL_MASK = 0xFFFF;

    /** Definition levels that hold for this many entries on average compress better unpacked. */
    private static final int MIN_MEAN_RUN = 4;

    /** The closed runs: their levels, then their length. */
    private int[] runs = {};

    private int runsEnd;
    private int levels;
    private int length;
    private int entries;
    private int rows;

    void add(int repetitionLevel, int definitionLevel, int count) {
        int next = repetitionLevel << REPETITION_SHIFT | definitionLevel;
        if (next != levels) {
            closeRun();
            levels = next;
        }
        length += count;
    }

    /** Takes over a copy of another buffer's content. */
    void copyFrom(LevelBuffer other) {
        runs = Arrays.copyOf(other.runs, other.runsEnd);
        runsEnd = other.runsEnd;
        levels = other.levels;
        length = other.length;
        entries = other.entries;
        rows = other.rows;
    }

    int entries() {
        return entries + length;
    }

    /** The entries that start a row. */
    int rows() {
        return rows + (levels >>> REPETITION_SHIFT == 0 ? length : 0);
    }

    /** About the size of the encoded levels. */
    int encodedBytes() {
        return runsEnd / 2;
    }

    long retainedBytes() {
        return (long) Integer.BYTES * runs.length;
    }

    /** Writes the levels as a version 1 data page holds them, and starts the next page. */
    void drainTo(ByteBuilder page, int maxRepetition, int maxDefinition, HybridEncoder encoder) {
        closeRun();
        encode(page, REPETITION_SHIFT, maxRepetition, encoder);
        encode(page, DEFINITION_SHIFT, maxDefinition, encoder);
        runsEnd = 0;
        entries = 0;
        rows = 0;
    }

    private void closeRun() {
        if (length == 0) {
            return;
        }
        if (runsEnd == runs.length) {
            runs = Arrays.copyOf(runs, Math.max(8, runsEnd * 2));
        }
        runs[runsEnd] = levels;
        runs[runsEnd + 1] = length;
        runsEnd += 2;
        rows = rows();
        entries += length;
        length = 0;
    }

    private void encode(ByteBuilder page, int shift, int maxLevel, HybridEncoder encoder) {
        if (maxLevel == 0) {
            return;
        }
        int start = page.extend(Integer.BYTES);
        encoder.begin(BytesUtils.getWidthFromMaxInt(maxLevel), page);
        boolean runsOnly = shift == DEFINITION_SHIFT && entries >= MIN_MEAN_RUN * (runsEnd / 2L);
        int at = 0;
        while (at < runsEnd) {
            int level = runs[at] >>> shift & LEVEL_MASK;
            int count = 0;
            for (; at < runsEnd && (runs[at] >>> shift & LEVEL_MASK) == level; at += 2) {
                count += runs[at + 1];
            }
            if (runsOnly) {
                encoder.writeRun(level, count);
            } else {
                encoder.add(level, count);
            }
        }
        encoder.finish();
        Bytes.putInt(page.array(), start, page.size() - start - Integer.BYTES);
    }
}
