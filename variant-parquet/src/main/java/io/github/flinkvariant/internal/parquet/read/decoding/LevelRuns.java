package io.github.flinkvariant.internal.parquet.read.decoding;

import org.apache.parquet.io.ParquetDecodingException;

/**
 * Decodes the levels of a column into runs of entries that agree in both levels, a batch at a time.
 * Runs keep the cost of a sparse column proportional to its values.
 */
public final class LevelRuns {
    private static final int BATCH_RUNS = 64;

    /** A run is its two levels, and the counts of entries, rows and values up to its end. */
    private static final int RUN_INTS = 4;

    private static final int LEVELS = 0;
    private static final int ENTRIES = 1;
    private static final int ROWS = 2;
    private static final int VALUES = 3;

    /** The levels of the run before the first, which only holds the counts at the batch's start. */
    private static final int NO_LEVELS = -1;

    private final int[] runs = new int[(1 + BATCH_RUNS) * RUN_INTS];
    private final int maxDefinition;
    private final int maxRepetition;
    private HybridDecoder definitions = new HybridDecoder(new PageInput(new byte[0], 0, 0), 0);
    private HybridDecoder repetitions = definitions;
    private int pageEntries;

    /** Where the batch's last run is in the array. */
    private int last;

    public LevelRuns(int maxDefinition, int maxRepetition) {
        this.maxDefinition = maxDefinition;
        this.maxRepetition = maxRepetition;
    }

    /** Starts a page, before which {@code rowsBefore} rows have started. */
    public void startPage(
            HybridDecoder repetitions, HybridDecoder definitions, int entries, int rowsBefore) {
        this.repetitions = repetitions;
        this.definitions = definitions;
        pageEntries = entries;
        last = 0;
        store(0, NO_LEVELS, 0, rowsBefore, 0);
    }

    /** Replaces the batch by the page's next one, and returns false if there is none. */
    public boolean decode() {
        store(0, NO_LEVELS, runs[last + ENTRIES], rowCount(), valueCount());
        last = 0;
        int perWord = Math.min(definitions.valuesPerWord(), repetitions.valuesPerWord());
        while (runs[last + ENTRIES] < pageEntries && count() < BATCH_RUNS) {
            int left = pageEntries - runs[last + ENTRIES];
            int length = definitions.available(repetitions.available(left));
            if (definitions.isPacked() || repetitions.isPacked()) {
                addPacked(Math.min(length, Math.min(perWord, BATCH_RUNS - count())));
            } else {
                addRepeated(length);
            }
        }
        if (last > 0 && runs[RUN_INTS + ROWS] == 0) {
            throw new ParquetDecodingException("The first page starts inside a row");
        }
        return last > 0;
    }

    /** The number of runs in the batch. */
    public int count() {
        return last / RUN_INTS;
    }

    public int definitionLevel(int run) {
        return runs[(run + 1) * RUN_INTS + LEVELS] & 0xFFFF;
    }

    public int repetitionLevel(int run) {
        return runs[(run + 1) * RUN_INTS + LEVELS] >>> Short.SIZE;
    }

    public int length(int run) {
        return runs[(run + 1) * RUN_INTS + ENTRIES] - runs[run * RUN_INTS + ENTRIES];
    }

    /** The row of a run's first entry. */
    public int firstRow(int run) {
        return Math.min(runs[run * RUN_INTS + ROWS], lastRow(run));
    }

    public int lastRow(int run) {
        return runs[(run + 1) * RUN_INTS + ROWS] - 1;
    }

    /** The number of the page's values before a run. */
    public int firstValue(int run) {
        return runs[run * RUN_INTS + VALUES];
    }

    /** The rows of the column that have started, up to the end of the batch. */
    public int rowCount() {
        return runs[last + ROWS];
    }

    /** The values of the page, up to the end of the batch. */
    public int valueCount() {
        return runs[last + VALUES];
    }

    private void addRepeated(int length) {
        int definition = definitions.readRepeated(length);
        int repetition = repetitions.readRepeated(length);
        int levels = definition | repetition << Short.SIZE;
        int entries = runs[last + ENTRIES] + length;
        int rows = rowCount() + (repetition == 0 ? length : 0);
        int values = valueCount() + (definition == maxDefinition ? length : 0);
        check(definition, repetition, rows);
        last += levels == runs[last + LEVELS] ? 0 : RUN_INTS;
        store(last, levels, entries, rows, values);
    }

    /** The loop has no branch, as packed levels change at random. */
    private void addPacked(int length) {
        int definitionBits = definitions.width();
        int repetitionBits = repetitions.width();
        long definitionWord = definitions.readWord(length, maxDefinition);
        long repetitionWord = repetitions.readWord(length, maxRepetition);
        int at = last;
        int previous = runs[at + LEVELS];
        int entries = runs[at + ENTRIES];
        int rows = runs[at + ROWS];
        int values = runs[at + VALUES];
        int highestDefinition = 0;
        int highestRepetition = 0;
        for (int i = 0; i < length; i++) {
            int definition = (int) definitionWord & (1 << definitionBits) - 1;
            int repetition = (int) repetitionWord & (1 << repetitionBits) - 1;
            definitionWord >>>= definitionBits;
            repetitionWord >>>= repetitionBits;
            highestDefinition = Math.max(highestDefinition, definition);
            highestRepetition = Math.max(highestRepetition, repetition);
            int levels = definition | repetition << Short.SIZE;
            at += (1 - isZero(levels ^ previous)) * RUN_INTS;
            rows += isZero(repetition);
            values += isZero(definition ^ maxDefinition);
            store(at, levels, ++entries, rows, values);
            previous = levels;
        }
        last = at;
        check(highestDefinition, highestRepetition, rows);
    }

    private static int isZero(int number) {
        return Integer.numberOfLeadingZeros(number) / Integer.SIZE;
    }

    private void store(int at, int levels, int entries, int rows, int values) {
        runs[at + LEVELS] = levels;
        runs[at + ENTRIES] = entries;
        runs[at + ROWS] = rows;
        runs[at + VALUES] = values;
    }

    private void check(int definition, int repetition, int rows) {
        HybridDecoder.checkLevel(definition, maxDefinition);
        HybridDecoder.checkLevel(repetition, maxRepetition);
        if (rows < 0) {
            throw new ParquetDecodingException("The pages hold more rows than their row group");
        }
    }
}
