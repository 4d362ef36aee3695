package io.github.flinkvariant.internal.iceberg.compaction.job;

import io.github.flinkvariant.internal.iceberg.compaction.MergeResult;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;
import org.apache.flink.util.InstantiationUtil;

/**
 * The way back from the rewrites to the planner, which a job's graph cannot have. It is one of the
 * JobManager's global aggregates. An operator coordinator would do too, but it has an entry in each
 * savepoint, and a job could then not be restored without its compaction.
 */
record ResultBox(StreamingRuntimeContext context, String name) {
    private record Letter(String round, MergeResult result) implements Serializable {}

    /** A planner that has restarted has a new box. */
    static ResultBox create(StreamingRuntimeContext context) {
        return new ResultBox(context, "variant-compaction " + UUID.randomUUID());
    }

    void post(String round, MergeResult result) throws IOException {
        // Bytes, as the JobManager's RPC service does not have the job's classes.
        exchange(InstantiationUtil.serializeObject(new Letter(round, result)));
    }

    /** Empties the box. Results of a round that was given up are left out. */
    List<MergeResult> take(String round) throws IOException {
        List<MergeResult> results = new ArrayList<>();
        for (byte[] bytes : exchange(new byte[0])) {
            try {
                Letter letter =
                        InstantiationUtil.deserializeObject(
                                bytes, context.getUserCodeClassLoader());
                if (letter.round().equals(round)) {
                    results.add(letter.result());
                }
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
        return results;
    }

    private List<byte[]> exchange(byte[] letter) throws IOException {
        return context.getGlobalAggregateManager()
                .updateGlobalAggregate(name, letter, new Letters(letter.length == 0));
    }

    /** Adds a letter to the box, or takes out the oldest, which keeps each answer small. */
    private record Letters(boolean taking)
            implements AggregateFunction<byte[], Deque<byte[]>, List<byte[]>> {
        private static final int MAX_IN_ANSWER = 32;

        @Override
        public Deque<byte[]> createAccumulator() {
            return new ArrayDeque<>();
        }

        @Override
        public Deque<byte[]> add(byte[] letter, Deque<byte[]> box) {
            if (!taking) {
                box.add(letter);
            }
            return box;
        }

        @Override
        public List<byte[]> getResult(Deque<byte[]> box) {
            List<byte[]> taken = new ArrayList<>();
            while (taking && !box.isEmpty() && taken.size() < MAX_IN_ANSWER) {
                taken.add(box.remove());
            }
            return taken;
        }

        @Override
        public Deque<byte[]> merge(Deque<byte[]> box, Deque<byte[]> other) {
            box.addAll(other);
            return box;
        }
    }
}
