package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.harness.Jit;
import io.github.flinkvariant.e2e.harness.Peer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Times work by the CPU time of the peer's whole process. */
final class Stopwatch {
    /** The first work of a kind in a process meets cold code, so it warms up this much longer. */
    private static final int FIRST_WARM_UP = 3;

    private static final int MOST_RUNS = 5;
    private static final int MOST_GROWTH = 10;

    /** A run is warm if compiling took less than this share of its CPU time. */
    private static final double WARM_COMPILING_SHARE = 0.1;

    private static final int MOST_TRIES = 3;

    private final double warmUpSeconds;
    private final Duration limit;
    private final Set<List<Object>> warmed = new HashSet<>();

    Stopwatch(Duration warmUp, Duration limit) {
        this.warmUpSeconds = warmUp.toMillis() / 1e3;
        this.limit = limit;
    }

    /** Runs the work once. Past the time limit, it ends the peer. */
    Cost time(Peer peer, double amount, Work work) throws Exception {
        FutureTask<Boolean> task =
                new FutureTask<>(
                        () -> {
                            work.run();
                            return true;
                        });
        Duration cpuBefore = peer.cpuTime();
        long wallBefore = System.nanoTime();
        new Thread(task).start();
        try {
            task.get(limit.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            peer.close();
            throw e;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
        double wallSeconds = (System.nanoTime() - wallBefore) / 1e9;
        return new Cost(amount, peer.cpuTime().minus(cpuBefore).toMillis() / 1e3, wallSeconds);
    }

    /** Repeats the work for the warm-up time, and at least once. */
    void warmUp(Peer peer, Object kind, Work work) throws Exception {
        double left = warmUpSeconds;
        if (warmed.add(List.of(peer, kind))) {
            // The very first run mostly loads classes, which warms nothing.
            time(peer, 0, work);
            left *= FIRST_WARM_UP;
        }
        do {
            left -= time(peer, 0, work).wallSeconds();
        } while (left > 0);
    }

    /** Takes a measurement again, at most twice, while the peer still compiles much during it. */
    Cost warm(Peer peer, Callable<Cost> measurement) throws Exception {
        Jit jit = peer.service(Jit.class);
        for (int tries = 1; ; tries++) {
            long before = jit.millis();
            Cost cost = measurement.call();
            double compiling = (jit.millis() - before) / 1e3;
            if (compiling < WARM_COMPILING_SHARE * cost.cpuSeconds()
                    || tries == MOST_TRIES
                    || warmUpSeconds == 0) {
                return cost;
            }
        }
    }

    /** The median of up to five runs: as many as start within the warm-up time. */
    Cost median(Peer peer, double amount, Work work) throws Exception {
        List<Cost> costs = new ArrayList<>();
        double left = warmUpSeconds;
        do {
            Cost cost = time(peer, amount, work);
            costs.add(cost);
            left -= cost.wallSeconds();
        } while (left > 0 && costs.size() < MOST_RUNS);
        costs.sort(Comparator.comparingDouble(Cost::cpuSeconds));
        return costs.get((costs.size() - 1) / 2);
    }

    /**
     * The slope from one unit of work to many: at least {@code fewest}, and enough to add most of
     * the warm-up time, so that the difference stands well above the noise in a job's fixed costs.
     */
    Cost slope(Peer peer, double amountPerUnit, int fewest, Scalable work) throws Exception {
        double target = warmUpSeconds * 2 / 3;
        Work single = work.times(1);
        Cost one = time(peer, amountPerUnit, single);
        for (int units = fewest; ; ) {
            Work multiple = work.times(units);
            Cost many = time(peer, amountPerUnit * units, multiple);
            double added = many.minus(one).wallSeconds();
            if (added < target && target > 0) {
                units =
                        (int)
                                Math.ceil(
                                        units
                                                * Math.min(
                                                        MOST_GROWTH,
                                                        1.3 * target / Math.max(added, 1e-3)));
            } else if (many.wallSeconds() < 3 * target) {
                // A run this short was the first to make its code hot, and paid for compiling it.
                return warm(peer, () -> time(peer, many.amount(), multiple))
                        .minus(time(peer, amountPerUnit, single));
            } else {
                return many.minus(one);
            }
        }
    }

    /** Something to time. */
    interface Work {
        void run() throws Exception;
    }

    /** Work that comes in any size. Preparing it is not timed. */
    interface Scalable {
        Work times(int units) throws Exception;
    }
}
