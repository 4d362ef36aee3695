package io.github.flinkvariant.internal.table;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.flink.util.function.FunctionWithException;

/** Makes many requests to a file system at once, as an object store takes a round trip for each. */
public final class Requests {
    /** Well below the 50 connections that an S3 client has by default. */
    public static final int MAX_AT_ONCE = 16;

    private Requests() {}

    /** The answer for each item, in the order of the items. */
    public static <T, R> List<R> forEach(
            List<T> items, FunctionWithException<T, R, IOException> request) throws IOException {
        if (items.size() == 1) {
            return List.of(request.apply(items.get(0)));
        }
        ExecutorService threads = newThreads();
        try {
            List<Future<R>> requests =
                    items.stream().map(item -> threads.submit(() -> request.apply(item))).toList();
            List<R> answers = new ArrayList<>();
            for (Future<R> answer : requests) {
                answers.add(await(answer));
            }
            return answers;
        } finally {
            threads.shutdownNow();
        }
    }

    /** Threads for requests, which start only when they are needed. */
    public static ExecutorService newThreads() {
        return Executors.newFixedThreadPool(
                MAX_AT_ONCE, new ExecutorThreadFactory("file-requests"));
    }

    /** Waits for an answer, and throws what its request threw. */
    public static <R> R await(Future<R> answer) throws IOException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            ExceptionUtils.rethrowIOException(Objects.requireNonNullElse(e.getCause(), e));
            throw new AssertionError(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for a file system");
        }
    }
}
