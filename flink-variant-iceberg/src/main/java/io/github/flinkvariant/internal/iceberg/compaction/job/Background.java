package io.github.flinkvariant.internal.iceberg.compaction.job;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExecutorUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.flink.util.concurrent.FutureUtils;
import org.apache.flink.util.function.RunnableWithException;

/** A thread for an operator's slow work. */
final class Background implements AutoCloseable {
    private static final long CLOSE_TIMEOUT_SECONDS = 10;

    private final ExecutorService thread;

    Background(String name) {
        this.thread = Executors.newSingleThreadExecutor(new ExecutorThreadFactory(name));
    }

    /** Libraries swallow interrupts, so work that would go on for ever must also ask this. */
    boolean isClosed() {
        return thread.isShutdown();
    }

    CompletableFuture<?> submit(RunnableWithException work) {
        return FutureUtils.supplyAsync(
                () -> {
                    work.run();
                    return true;
                },
                thread);
    }

    /** Interrupts the work, and gives it time to remove an unfinished file. */
    @Override
    public void close() {
        thread.shutdownNow();
        ExecutorUtils.gracefulShutdown(CLOSE_TIMEOUT_SECONDS, TimeUnit.SECONDS, thread);
    }
}
