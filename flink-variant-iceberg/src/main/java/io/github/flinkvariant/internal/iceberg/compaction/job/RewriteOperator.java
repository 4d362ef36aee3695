package io.github.flinkvariant.internal.iceberg.compaction.job;

import io.github.flinkvariant.internal.compaction.CompactionMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.MergeResult;
import io.github.flinkvariant.internal.iceberg.compaction.MergeTask;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.concurrent.FutureUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the merges that it is sent, one at a time, and posts each result to the planner. */
final class RewriteOperator extends AbstractStreamOperator<Void>
        implements OneInputStreamOperator<byte[], Void> {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(RewriteOperator.class);
    private static final long RETRY_MILLIS = 1000;

    private transient @Nullable Running running;

    /** A task, and where its result goes. */
    record Order(String box, String round, MergeTask task) implements Serializable {}

    private record Running(Background thread, File spillDirectory, Counter progress) {}

    @Override
    public void open() throws Exception {
        super.open();
        String[] temporary = getRuntimeContext().getTaskManagerRuntimeInfo().getTmpDirectories();
        int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        running =
                new Running(
                        new Background("variant-compaction"),
                        new File(temporary[subtask % temporary.length]),
                        getMetricGroup()
                                .counter(
                                        CompactionMetrics.BYTES_REWRITTEN,
                                        new ThreadSafeSimpleCounter()));
    }

    /** The queue holds at most one round, as the planner waits for it. */
    @Override
    public void processElement(StreamRecord<byte[]> record)
            throws IOException, ClassNotFoundException {
        Running run = Objects.requireNonNull(running);
        Order order =
                InstantiationUtil.deserializeObject(record.getValue(), getUserCodeClassloader());
        ResultBox box = new ResultBox(getRuntimeContext(), order.box());
        FutureUtils.handleUncaughtException(
                run.thread().submit(() -> rewrite(order, box, run)),
                (thread, failure) -> {
                    // Without its result, the planner would wait for ever.
                    if (!run.thread().isClosed()) {
                        getContainingTask().handleAsyncException("A merge has no result", failure);
                    }
                });
    }

    @Override
    public void close() throws Exception {
        if (running != null) {
            running.thread().close();
        }
        super.close();
    }

    private static void rewrite(Order order, ResultBox box, Running run)
            throws InterruptedException {
        MergeResult result = order.task().run(run.spillDirectory(), run.progress()::inc);
        // Each order has a copy of its own, which may hold connections.
        IOUtils.closeQuietly(order.task().table().io());
        while (!run.thread().isClosed()) {
            try {
                box.post(order.round(), result);
                return;
            } catch (IOException e) {
                LOG.warn("Cannot reach the JobManager with the result of a merge", e);
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }
}
