package io.github.flinkvariant.shredding.rebuild;

import java.util.Arrays;

/**
 * Which fields of an object are worth visiting in a row. Most shredded fields are absent from most
 * rows, so an absent field sleeps until the row that its levels announce.
 */
final class Agenda {
    private static final int WINDOW_ROWS = 64;
    private static final int NONE = -1;

    private final long[] awake;
    private final int[] wakeRows;

    /** For each row of the window, a linked list of the fields that wake in it. */
    private final int[] firstDue = new int[WINDOW_ROWS];

    private final int[] nextDue;
    private int windowStart = -WINDOW_ROWS;
    private int row = -1;

    Agenda(int fields) {
        awake = new long[(fields + Long.SIZE - 1) / Long.SIZE];
        wakeRows = new int[fields];
        nextDue = new int[fields];
    }

    /** A bit for each field that may be present. Rows must not descend. */
    long[] awakeIn(int target) {
        if (target - WINDOW_ROWS >= windowStart) {
            startWindow(target);
        }
        while (row < target) {
            for (int field = firstDue[++row - windowStart]; field != NONE; field = nextDue[field]) {
                awake[field / Long.SIZE] |= 1L << field;
            }
        }
        return awake;
    }

    void sleep(int field, int untilRow) {
        if (untilRow > row) {
            awake[field / Long.SIZE] &= ~(1L << field);
            wakeRows[field] = untilRow;
            schedule(field, untilRow);
        }
    }

    private void startWindow(int firstRow) {
        windowStart = firstRow;
        row = firstRow - 1;
        Arrays.fill(firstDue, NONE);
        for (int field = 0; field < wakeRows.length; field++) {
            schedule(field, Math.max(wakeRows[field], firstRow));
        }
    }

    private void schedule(int field, int wakeRow) {
        int at = wakeRow - windowStart;
        if (at < WINDOW_ROWS) {
            nextDue[field] = firstDue[at];
            firstDue[at] = field;
        }
    }
}
