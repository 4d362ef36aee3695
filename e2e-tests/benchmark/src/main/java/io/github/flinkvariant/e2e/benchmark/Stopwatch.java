package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.harness.Jit;
import io.github.flinkvariant.e2e.harness.Peer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Times work by the CPU time of the peer's whole process. */
final class Stopwatch {
    /** The first work of a kind in a process meets cold code, so it warms up this much longer. */
    private static final int FIRST_WARM_UP = 3;

    private static final int RUNS = 3;

    /** The system counts CPU time in ticks of 10 ms, so shorter work is repeated within a run. */
    private static final double LEAST_RUN_SECONDS = 0.15;

    /** A run is warm if compiling took less than this share of its CPU time. */
    static final double WARM_COMPILING_SHARE = 0.1;

    private static final Duration LEAST_PREPARING_LIMIT = Duration.ofMinutes(10);

    private final double warmUpSeconds;
    private final Duration limit;
    private final Set<List<Object>> warmed = new HashSet<>();

    Stopwatch(Duration warmUp, Duration limit) {
        this.warmUpSeconds = warmUp.toMillis() / 1e3;
        this.limit = limit;
    }

    /** Runs the work once. Past the time limit, it ends the peer. */
    Cost time(Peer peer, double amount, Work work) throws Exception {
        return time(peer, amount, work, limit);
    }

    /** Runs work that no figure counts. An engine that writes slowly may still query fast. */
    void prepare(Peer peer, Work work) throws Exception {
        time(peer, 0, work, Collections.max(List.of(limit, LEAST_PREPARING_LIMIT)));
    }

    private static Cost time(Peer peer, double amount, Work work, Duration limit) throws Exception {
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

    /** Repeats the work until it runs warm or the warm-up time is over, and at least once. */
    void warmUp(Peer peer, Object kind, Work work) throws Exception {
        double left = warmUpSeconds;
        if (warmed.add(List.of(peer, kind))) {
            // The very first run mostly loads classes, which warms nothing.
            time(peer, 0, work);
            left *= FIRST_WARM_UP;
        }
        Run run;
        do {
            run = run(peer, 0, work);
            left -= run.elapsedSeconds;
        } while (left > 0 && !run.warm);
    }

    /** Warms up unless the peer has done work of this kind. */
    void warmUpOnce(Peer peer, Object kind, Work work) throws Exception {
        if (!warmed.contains(List.of(peer, kind))) {
            warmUp(peer, kind, work);
        }
    }

    /**
     * The median of three runs of the work, net of the median of an empty job that runs between
     * them. While the warm-up time lasts, a first run that was not yet warm gives way to another.
     */
    Cost net(Peer peer, double amount, Work work, Work empty) throws Exception {
        List<Run> runs = new ArrayList<>();
        List<Cost> empties = new ArrayList<>();
        double left = warmUpSeconds;
        while (runs.size() < RUNS) {
            Run run = run(peer, amount, work);
            left -= run.elapsedSeconds;
            if (run.warm || left < 0 || !runs.isEmpty()) {
                runs.add(run);
                empties.add(run(peer, 0, empty).cost);
            }
        }
        Cost fixed = Cost.median(empties);
        return Cost.median(runs.stream().map(run -> run.cost.netOf(fixed)).toList());
    }

    /** The mean cost of as many repeats as make a run long enough to time. */
    private Run run(Peer peer, double amount, Work work) throws Exception {
        Jit jit = peer.service(Jit.class);
        long compiledBefore = jit.millis();
        int repeats = 0;
        double cpu = 0;
        double wall = 0;
        do {
            Cost cost = time(peer, amount, work);
            cpu += cost.cpuSeconds();
            wall += cost.wallSeconds();
            repeats++;
        } while (wall < LEAST_RUN_SECONDS);
        double compiling = (jit.millis() - compiledBefore) / 1e3;
        return new Run(
                new Cost(amount, cpu / repeats, wall / repeats),
                wall,
                compiling <= WARM_COMPILING_SHARE * cpu);
    }

    /** Something to time. */
    interface Work {
        void run() throws Exception;
    }

    private record Run(Cost cost, double elapsedSeconds, boolean warm) {}
}
