package io.github.flinkvariant.cli.inspect;

/** Whether a path, or a type at a path, is still in use. A rare one may miss a period by chance. */
final class Presence {
    /** Chance alone gives no occurrence where ten are expected once in 22,000 times. */
    private static final int EXPECTED_TO_VANISH = 10;

    private boolean inUse;
    private long inThisPeriod;

    /** From its first occurrence to its last. */
    private long occurrences;

    private long chances;
    private long chancesSinceLast;

    void count() {
        inThisPeriod++;
    }

    long inThisPeriod() {
        return inThisPeriod;
    }

    /** As of the last period that has ended. */
    boolean isInUse() {
        return inUse;
    }

    /** Ends a period that had this many places for it. */
    void endPeriod(long places) {
        chancesSinceLast += places;
        if (inThisPeriod > 0) {
            chances += occurrences == 0 ? places : chancesSinceLast;
            occurrences += inThisPeriod;
            chancesSinceLast = 0;
            inThisPeriod = 0;
            inUse = true;
        } else if (inUse && places > 0) {
            double expected = (double) occurrences / chances * chancesSinceLast;
            inUse = occurrences < chances && expected < EXPECTED_TO_VANISH;
        }
    }
}
