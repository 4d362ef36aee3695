package io.github.flinkvariant.cli.embedded;

import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Progress;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.concurrent.FutureUtils;

/** Runs a job to its end. */
public final class Jobs {
    private static final long REFRESH_MILLIS = 200;

    private Jobs() {}

    /** Shows the job's progress meanwhile. An interrupt cancels it, and waits until it is gone. */
    public static void run(
            StreamExecutionEnvironment environment, Console console, Consumer<Progress> refresh)
            throws Exception {
        try (Progress progress = new Progress(console, InstantSource.system())) {
            refresh.accept(progress);
            // Off this thread, as an interrupt during the submission would leave the job running.
            JobClient job =
                    FutureUtils.supplyAsync(
                                    environment::executeAsync, task -> new Thread(task).start())
                            .join();
            CompletableFuture<?> result = job.getJobExecutionResult();
            while (true) {
                try {
                    result.get(REFRESH_MILLIS, TimeUnit.MILLISECONDS);
                    return;
                } catch (TimeoutException stillRunning) {
                    refresh.accept(progress);
                } catch (InterruptedException e) {
                    job.cancel().thenCompose(asked -> result).handle((value, cause) -> e).join();
                    throw e;
                }
            }
        }
    }
}
