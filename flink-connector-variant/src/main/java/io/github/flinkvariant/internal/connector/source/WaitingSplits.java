package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.table.FetchedSplit;
import io.github.flinkvariant.internal.table.Requests;
import java.io.IOException;
import java.io.InputStream;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.jspecify.annotations.Nullable;

/**
 * The splits that a subtask reads next. The small remote files among them are being fetched. One
 * thread may add while another takes.
 */
final class WaitingSplits implements AutoCloseable {
    private record Waiting(FileSourceSplit split, Future<FileSourceSplit> ready) {}

    private final ReadAhead readAhead;
    private final ExecutorService threads = Requests.newThreads();
    private final Deque<Waiting> queue = new ConcurrentLinkedDeque<>();

    WaitingSplits(ReadAhead readAhead) {
        this.readAhead = readAhead;
    }

    void addAll(List<FileSourceSplit> splits) {
        for (FileSourceSplit split : splits) {
            // Only a restore at a lower parallelism brings more splits than the limits allow.
            boolean fetches = readAhead.fetches(split) && queue.size() < ReadAhead.MAX_FILES;
            Future<FileSourceSplit> ready =
                    fetches
                            ? threads.submit(() -> withContent(split))
                            : CompletableFuture.completedFuture(split);
            queue.add(new Waiting(split, ready));
        }
    }

    @Nullable FileSourceSplit peek() {
        Waiting next = queue.peek();
        return next == null ? null : next.split();
    }

    /** The next split, once its file has come. */
    FileSourceSplit take() throws IOException {
        return Requests.await(queue.remove().ready());
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** A file that has changed or cannot be read is left to the format, which reports that. */
    private static FileSourceSplit withContent(FileSourceSplit split) {
        byte[] content = new byte[(int) split.fileSize()];
        try (InputStream in = split.path().getFileSystem().open(split.path())) {
            boolean isAsListed =
                    in.readNBytes(content, 0, content.length) == content.length && in.read() < 0;
            return isAsListed ? new FetchedSplit(split, content) : split;
        } catch (IOException e) {
            return split;
        }
    }
}
