package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.parquet.read.decoding.LevelRuns;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.util.function.Supplier;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Walks the entries of a column chunk, ordinary or shredded. Nothing is read until it moves. */
final class ColumnCursor implements LeafColumn {
    private static final int END = Integer.MAX_VALUE;

    private final SchemaNode column;
    private final Supplier<PageReader> opener;
    private final int maxDefinition;
    private final int maxRepetition;
    private final LevelRuns runs;
    private final PageValues values;

    /** For each depth, the slot of the current entry. */
    private final int[] slots;

    private @Nullable PageReader pages;
    private int run = -1;
    private int definition;
    private int repetition;
    private int runLength;
    private int runFirstRow = -1;
    private int runLastRow = -1;

    /** The current entry's place in its run. */
    private int entry;

    private int row = -1;

    ColumnCursor(SchemaNode column, Supplier<PageReader> opener) {
        this.column = column;
        this.opener = opener;
        this.maxDefinition = column.definitionLevel();
        this.maxRepetition = column.repetitionLevel();
        this.runs = new LevelRuns(maxDefinition, maxRepetition);
        this.values = new PageValues(column.type());
        this.slots = new int[maxRepetition + 1];
    }

    @Override
    public int seek(int target, int depth, int slot) {
        if (row != target) {
            seekRow(target);
        }
        if (depth > 0 && !seekSlot(depth, slot)) {
            throw outOfStep();
        }
        return definition;
    }

    @Override
    public int slot(int depth) {
        return slots[depth];
    }

    @Override
    public boolean nextElement(int listRow, int depth, int slot) {
        // The end of an inner list may already have taken the cursor into the next row.
        return row == listRow && seekSlot(depth, slot + 1) && repetition == depth;
    }

    @Override
    public int nextRow(int level) {
        if (definition >= level || row < 0) {
            return Math.max(row, 0);
        }
        for (int later = run + 1; later < runs.count(); later++) {
            if (runs.definitionLevel(later) >= level) {
                return runs.firstRow(later);
            }
        }
        // Inside a list, the last row of the batch may go on in the next.
        return maxRepetition > 0 ? runs.rowCount() - 1 : runs.rowCount();
    }

    @Override
    public int nextValueRow() {
        return nextRow(maxDefinition);
    }

    @Override
    public boolean hasValue() {
        return definition == maxDefinition;
    }

    @Override
    public LeafValue value() {
        int index = runs.firstValue(run) + entry;
        if (!values.holds(index)) {
            decodeValues(index);
        }
        return values.select(index);
    }

    private void seekRow(int target) {
        if (runLastRow < target) {
            seekRun(target);
        }
        entry = target - runFirstRow;
        if (entry < 0 || repetition != 0) {
            throw outOfStep();
        }
        startRow(target);
    }

    private void startRow(int started) {
        row = started;
        for (int depth = 1; depth <= maxRepetition; depth++) {
            slots[depth] = 0;
        }
    }

    /** Steps to a slot of the current row, and returns false if the next row comes first. */
    private boolean seekSlot(int depth, int slot) {
        while (slots[depth] < slot) {
            if (++entry >= runLength) {
                nextRun();
            }
            if (repetition == 0) {
                startRow(runFirstRow + entry);
                return false;
            }
            for (int inner = repetition; inner <= maxRepetition; inner++) {
                slots[inner]++;
            }
        }
        return true;
    }

    /** Moves to the first run that reaches a later row. */
    private void seekRun(int target) {
        int next = run + 1;
        for (; runs.rowCount() <= target; next = 0) {
            if (!nextBatch(target)) {
                throw outOfStep();
            }
        }
        while (runs.lastRow(next) < target) {
            next++;
        }
        enter(next);
    }

    private void nextRun() {
        entry = 0;
        if (run + 1 < runs.count()) {
            enter(run + 1);
        } else if (nextBatch(row)) {
            enter(0);
        } else {
            repetition = 0;
            runLength = 0;
            runFirstRow = END;
            runLastRow = END;
        }
    }

    private void enter(int next) {
        run = next;
        definition = runs.definitionLevel(next);
        repetition = runs.repetitionLevel(next);
        runLength = runs.length(next);
        runFirstRow = runs.firstRow(next);
        runLastRow = runs.lastRow(next);
    }

    private boolean nextBatch(int wantedRow) {
        if (pages == null) {
            pages = opener.get();
        }
        try {
            while (!runs.decode()) {
                DataPage page = pages.next(runs.rowCount(), wantedRow);
                if (page == null) {
                    return false;
                }
                runs.startPage(
                        page.repetitionLevels(),
                        page.definitionLevels(),
                        page.entries(),
                        page.rowsBefore());
                values.startPage(page);
            }
            return true;
        } catch (ParquetDecodingException e) {
            throw damaged(e);
        }
    }

    private void decodeValues(int index) {
        if (!hasValue()) {
            throw new IllegalStateException("The entry has no value");
        }
        try {
            values.decodeTo(index, runs.valueCount());
        } catch (ParquetDecodingException e) {
            throw damaged(e);
        }
    }

    private ParquetDecodingException outOfStep() {
        return column.error(
                "is damaged. Its levels do not match the other columns or the row count");
    }

    private ParquetDecodingException damaged(ParquetDecodingException cause) {
        return column.error("cannot be decoded. " + cause.getMessage());
    }
}
