package io.github.flinkvariant.internal.connector.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.impl.StaticFileSplitEnumerator;
import org.jspecify.annotations.Nullable;

/**
 * Answers a request with several small splits, as a request costs more than reading a few columns
 * of one. The bundles shrink towards the end, so that the readers finish together.
 */
final class BundlingEnumerator extends StaticFileSplitEnumerator {
    private static final long MAX_BUNDLE_BYTES = 128 << 20;

    /** An assignment is one message, whose size Flink limits. */
    private static final int MAX_BUNDLE_SPLITS = 64;

    private final SplitEnumeratorContext<FileSourceSplit> context;
    private final SplitQueue splits;

    BundlingEnumerator(SplitEnumeratorContext<FileSourceSplit> context, SplitQueue splits) {
        super(context, splits);
        this.context = context;
        this.splits = splits;
    }

    @Override
    public void handleSplitRequest(int subtask, @Nullable String hostname) {
        int share = splits.remainingSplits().size() / (2 * context.currentParallelism() - 1);
        if (share < 2 || !context.registeredReaders().containsKey(subtask)) {
            super.handleSplitRequest(subtask, hostname);
            return;
        }
        List<FileSourceSplit> bundle = new ArrayList<>();
        for (long bytes = 0;
                bundle.size() < Math.min(share, MAX_BUNDLE_SPLITS) && bytes < MAX_BUNDLE_BYTES; ) {
            FileSourceSplit split = splits.getNext(hostname).orElseThrow();
            bundle.add(split);
            bytes += split.length();
        }
        context.assignSplits(new SplitsAssignment<>(Map.of(subtask, bundle)));
    }
}
