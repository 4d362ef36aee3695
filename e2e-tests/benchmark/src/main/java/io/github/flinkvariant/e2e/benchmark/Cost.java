package io.github.flinkvariant.e2e.benchmark;

/** The seconds that an amount of work took. The amount is in the unit of its table. */
record Cost(double amount, double cpuSeconds, double wallSeconds) {
    /** The operating system counts CPU time in ticks, so a shorter time is taken as one tick. */
    private static final double TICK = 0.01;

    /** The slope between two sizes: what is left without the fixed costs that both paid. */
    Cost minus(Cost smaller) {
        return new Cost(
                amount - smaller.amount,
                cpuSeconds - smaller.cpuSeconds,
                wallSeconds - smaller.wallSeconds);
    }

    double cpuRate() {
        return amount / Math.max(cpuSeconds, TICK);
    }

    double wallRate() {
        return amount / Math.max(wallSeconds, TICK);
    }
}
