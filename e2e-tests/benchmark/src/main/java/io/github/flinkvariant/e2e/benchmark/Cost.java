package io.github.flinkvariant.e2e.benchmark;

/** The seconds that an amount of work took. The amount is in the unit of its table. */
record Cost(double amount, double cpuSeconds, double wallSeconds) {
    /** The operating system counts CPU time in ticks of 10 ms, and a rate needs several. */
    private static final double LEAST_SECONDS = 0.05;

    /** The slope between two sizes: what is left without the fixed costs that both paid. */
    Cost minus(Cost smaller) {
        return new Cost(
                amount - smaller.amount,
                cpuSeconds - smaller.cpuSeconds,
                wallSeconds - smaller.wallSeconds);
    }

    boolean isMeasurable() {
        return cpuSeconds >= LEAST_SECONDS && wallSeconds > 0;
    }

    double cpuRate() {
        return amount / cpuSeconds;
    }

    double wallRate() {
        return amount / wallSeconds;
    }
}
