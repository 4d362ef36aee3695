package io.github.flinkvariant.internal.connector.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.ReaderInfo;
import org.apache.flink.api.connector.source.mocks.MockSplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.Path;
import org.junit.jupiter.api.Test;

class BundlingEnumeratorTest {
    @Test
    void bundlesShrinkTowardsTheEnd() throws Exception {
        assertThat(bundleSizes(12, 1000)).containsExactly(4, 2, 2, 1, 1, 1, 1);
    }

    @Test
    void largeSplitsGoOneByOne() throws Exception {
        assertThat(bundleSizes(9, 128 << 20)).hasSize(9).containsOnly(1);
    }

    /** Also checks that two readers get each split once, in order. */
    private static List<Integer> bundleSizes(int count, long bytes) throws Exception {
        List<FileSourceSplit> splits =
                IntStream.range(0, count)
                        .mapToObj(
                                id ->
                                        new FileSourceSplit(
                                                "s" + id, new Path("/f" + id), 0, bytes, 0, bytes))
                        .toList();
        try (MockSplitEnumeratorContext<FileSourceSplit> context =
                new MockSplitEnumeratorContext<>(2)) {
            context.registerReader(new ReaderInfo(0, "a"));
            context.registerReader(new ReaderInfo(1, "b"));
            BundlingEnumerator enumerator = new BundlingEnumerator(context, new SplitQueue(splits));
            for (int request = 0; request < count; request++) {
                enumerator.handleSplitRequest(request % 2, null);
            }
            List<List<FileSourceSplit>> bundles =
                    context.getSplitsAssignmentSequence().stream()
                            .flatMap(assignment -> assignment.assignment().values().stream())
                            .toList();
            assertThat(bundles.stream().flatMap(List::stream)).containsExactlyElementsOf(splits);
            return bundles.stream().map(List::size).toList();
        }
    }
}
