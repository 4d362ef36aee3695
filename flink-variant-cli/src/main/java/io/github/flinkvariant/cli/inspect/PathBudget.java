package io.github.flinkvariant.cli.inspect;

/** Limits the paths that are kept of one column, and so the size of its report. */
final class PathBudget {
    /** A path costs its length and a fixed part, which leaves room for about 25,000 short ones. */
    private static final int TOTAL = 3_000_000;

    private static final int FIXED_COST = 100;

    private long remaining = TOTAL;
    private boolean exceeded;

    /** Pays for a path of this many characters, and says whether there was room for it. */
    boolean admit(int pathLength) {
        int cost = FIXED_COST + pathLength;
        if (cost > remaining) {
            exceeded = true;
            return false;
        }
        remaining -= cost;
        return true;
    }

    /** Takes back the cost of a path that is no longer kept. */
    void release(int pathLength) {
        remaining += FIXED_COST + pathLength;
    }

    /** Whether some path was refused. */
    boolean isExceeded() {
        return exceeded;
    }
}
