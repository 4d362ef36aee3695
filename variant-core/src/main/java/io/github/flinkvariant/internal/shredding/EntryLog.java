package io.github.flinkvariant.internal.shredding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The entries of one Parquet group, as runs of the levels that a null beneath it would have.
 *
 * <p>Every column beneath a group needs an entry for each entry of the group, but most columns are
 * null in most rows. So a column is told only where it has a value, and copies the rest from this
 * log, a run at a time. A row then costs what it holds, not what the schema holds.
 *
 * <p>Columns that have had no value, as most {@code value} columns never do, are all alike. They
 * share the entries of one spare column, which are copied, encoded and compressed once.
 */
final class EntryLog implements NullSink {
    private static final int RUN_INTS = 3;
    private static final int REPETITION = 0;
    private static final int DEFINITION = 1;
    private static final int END = 2;

    /** The position of a column that still shares the spare. */
    private static final int SHARING = -1;

    private final List<Follower> followers = new ArrayList<>();
    private final ColumnSink spare;
    private final Follower spareEntries;
    private int[] runs = new int[RUN_INTS];
    private int lastRun;
    private int entries;

    EntryLog(ColumnSink spare) {
        this.spare = spare;
        this.spareEntries = follow(spare);
    }

    /** Lets the log of a group beneath this one follow this log. */
    Follower follow(NullSink target) {
        Follower follower = new Follower(target);
        followers.add(follower);
        return follower;
    }

    /** Lets an empty column follow this log, which it may join at any time. */
    Follower followFromFirstValue(ColumnSink column) {
        column.share(spare);
        Follower follower = new Follower(column);
        follower.position = SHARING;
        return follower;
    }

    @Override
    public void writeNulls(int repetitionLevel, int definitionLevel, int count) {
        if (runs[lastRun + REPETITION] != repetitionLevel
                || runs[lastRun + DEFINITION] != definitionLevel) {
            lastRun += RUN_INTS;
            if (lastRun == runs.length) {
                runs = Arrays.copyOf(runs, lastRun * 2);
            }
            runs[lastRun + REPETITION] = repetitionLevel;
            runs[lastRun + DEFINITION] = definitionLevel;
        }
        entries += count;
        runs[lastRun + END] = entries;
    }

    /** Brings everything beneath this group up to date, and empties the log. */
    void flush() {
        for (Follower follower : followers) {
            follower.copyUpTo(entries);
            follower.position = 0;
            follower.run = 0;
            if (follower.target instanceof EntryLog log) {
                log.flush();
            }
        }
        lastRun = 0;
        entries = 0;
        runs[END] = 0;
    }

    long retainedBytes() {
        return (long) Integer.BYTES * runs.length;
    }

    /** How far one target has got in the log. */
    final class Follower {
        private final NullSink target;
        private int position;
        private int run;

        private Follower(NullSink target) {
            this.target = target;
        }

        /** Copies the entries before the latest, which the caller then writes itself. */
        void claimLatest() {
            if (position != entries - 1) {
                catchUp();
            }
            position = entries;
        }

        private void catchUp() {
            if (position == SHARING) {
                spareEntries.copyUpTo(entries - 1);
                ((ColumnSink) target).stopSharing();
                run = spareEntries.run;
                followers.add(this);
            } else {
                copyUpTo(entries - 1);
            }
        }

        private void copyUpTo(int end) {
            while (position < end) {
                int count = Math.min(end, runs[run + END]) - position;
                if (count > 0) {
                    target.writeNulls(runs[run + REPETITION], runs[run + DEFINITION], count);
                    position += count;
                } else {
                    run += RUN_INTS;
                }
            }
        }
    }
}
