package io.github.flinkvariant.table;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * A reader that leaves a place free in the queue to the task's thread.
 *
 * <p>Between two files, Flink replaces the thread that reads. If the queue is full at that moment,
 * the old thread can lose its last message: it then never ends, and the job's end waits 30 seconds
 * for it (FLINK-40660). A fast reader of small files would cause that in most jobs.
 */
public abstract class PacedReader implements BulkFormat.Reader<RowData> {
    /** By then the old thread has had its turn. Nothing could wake a longer wait to cancel it. */
    private static final long MAX_WAIT_MILLIS = 200;

    private @Nullable RowBatch queued;

    /** The next rows, or null at the end of the split. */
    protected abstract @Nullable RowBatch nextBatch() throws IOException;

    @Override
    public final @Nullable RowBatch readBatch() throws IOException {
        RowBatch batch = nextBatch();
        try {
            if (queued != null) {
                queued.awaitTaken(MAX_WAIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while handing rows to the task");
        }
        queued = batch;
        return batch;
    }
}
