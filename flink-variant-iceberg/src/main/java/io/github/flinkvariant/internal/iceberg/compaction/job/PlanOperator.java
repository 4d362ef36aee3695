package io.github.flinkvariant.internal.iceberg.compaction.job;

import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import io.github.flinkvariant.internal.iceberg.compaction.Compactor;
import io.github.flinkvariant.internal.iceberg.compaction.MergeResult;
import io.github.flinkvariant.internal.iceberg.compaction.MergeTask;
import io.github.flinkvariant.internal.iceberg.compaction.TableMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.Workers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.InstantiationUtil;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Compactor}, and emits its tasks. The input only says how long that goes on. */
final class PlanOperator<T> extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<T, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(PlanOperator.class);
    private static final long POLL_MILLIS = 50;

    private final TableLoader loader;
    private final CompactionSettings settings;
    private final Mode mode;
    private final int workers;
    private transient @Nullable Running running;

    enum Mode {
        ONCE,
        WATCH,
        /** A watch that ends with its input, and never fails the job. */
        IN_SINK
    }

    private record Running(
            MailboxExecutor mailbox,
            TableMetrics metrics,
            Background thread,
            CompletableFuture<?> end) {}

    PlanOperator(TableLoader loader, CompactionSettings settings, Mode mode, int workers) {
        this.loader = loader;
        this.settings = settings;
        this.mode = mode;
        this.workers = workers;
    }

    @Override
    public void open() throws Exception {
        super.open();
        MailboxExecutor mailbox =
                getContainingTask()
                        .getMailboxExecutorFactory()
                        .createExecutor(getOperatorConfig().getChainIndex());
        TableMetrics metrics = new TableMetrics(getMetricGroup());
        Background thread = new Background("variant-compaction-plan");
        ResultBox results = ResultBox.create(getRuntimeContext());
        CompletableFuture<?> end =
                thread.submit(
                        () -> compact(tasks -> dispatch(tasks, mailbox, results), metrics, thread));
        running = new Running(mailbox, metrics, thread, end);
    }

    @Override
    public void processElement(StreamRecord<T> ignored) {}

    @Override
    public void endInput() throws Exception {
        Running run = Objects.requireNonNull(running);
        if (mode != Mode.IN_SINK) {
            CompletableFuture<?> woken =
                    run.end()
                            .whenComplete(
                                    (result, failure) ->
                                            run.mailbox()
                                                    .execute(() -> {}, "Compaction has ended"));
            while (!run.end().isDone()) {
                run.mailbox().yield();
            }
            woken.get();
            run.metrics()
                    .totals()
                    .forEach((name, total) -> getRuntimeContext().getLongCounter(name).add(total));
        }
        stop();
    }

    @Override
    public void close() throws Exception {
        stop();
        super.close();
    }

    private void stop() {
        if (running != null) {
            running.thread().close();
            running = null;
        }
    }

    private void compact(Workers dispatch, TableMetrics metrics, Background thread)
            throws IOException, InterruptedException {
        try (loader) {
            Compactor compactor = null;
            while (!thread.isClosed()) {
                boolean more = false;
                try {
                    if (compactor == null) {
                        loader.open();
                        compactor =
                                new Compactor(
                                        loader.loadTable(), settings, dispatch, workers, metrics);
                    }
                    if (mode == Mode.ONCE) {
                        compactor.compactAll();
                        return;
                    }
                    more = compactor.compactDue();
                } catch (IOException | RuntimeException | Error e) {
                    if (mode != Mode.IN_SINK || thread.isClosed()) {
                        throw e;
                    }
                    LOG.warn("A round of compaction has failed, and will be tried again", e);
                }
                Thread.sleep(more ? 0 : settings.scanInterval().toMillis());
            }
        }
    }

    private List<MergeResult> dispatch(
            List<MergeTask> tasks, MailboxExecutor mailbox, ResultBox results)
            throws IOException, InterruptedException {
        String round = UUID.randomUUID().toString();
        for (MergeTask task : tasks) {
            byte[] order =
                    InstantiationUtil.serializeObject(
                            new RewriteOperator.Order(results.name(), round, task));
            mailbox.execute(() -> emit(order), "Send a merge");
        }
        // By index, as a result whose acknowledgement was lost is posted twice.
        Map<Integer, MergeResult> finished = new TreeMap<>();
        while (finished.size() < tasks.size()) {
            Thread.sleep(POLL_MILLIS);
            results.take(round).forEach(result -> finished.put(result.index(), result));
        }
        return List.copyOf(finished.values());
    }

    private void emit(byte[] order) {
        if (running != null) {
            output.collect(new StreamRecord<>(order));
        }
    }
}
