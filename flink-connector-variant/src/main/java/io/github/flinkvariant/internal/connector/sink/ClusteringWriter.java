package io.github.flinkvariant.internal.connector.sink;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * Writes one subtask's rows to any number of partitions, in bounded memory.
 *
 * <p>An open file takes a descriptor, buffers and the metadata of hundreds of columns, and it needs
 * megabytes to fill good row groups. So only a few partitions have one. The rows of all others
 * wait, and are written one partition after another at the next flush. Each partition's rows keep
 * their order.
 *
 * @param <K> what tells partitions apart
 */
public final class ClusteringWriter<K> implements Closeable {
    private static final int MAX_OPEN_FILES = 16;
    private static final long MEMORY_PER_FILE = 16 << 20;
    private static final long MIN_WAITING_BYTES = 1 << 20;
    private static final long MAX_WAITING_BYTES = 32 << 20;

    /** Bounds the local disk, and the work that is left for a checkpoint. */
    private static final long MAX_SPILLED_BYTES = 2L << 30;

    /** Where the rows go. A partition's file is open from a write until it is finished. */
    public interface Files<K> extends WaitingRows.Target<K> {
        void finish(K partition) throws IOException;

        /** The bytes of heap that the thread may fill, with its files and its own buffers. */
        long memory();

        /** Says how much of {@link #memory} the waiting rows take. */
        void reserve(long bytes);
    }

    private static final class Activity {
        boolean idle;
    }

    private final Files<K> files;
    private final WaitingRows<K> waiting;
    private final Map<K, Activity> open = new HashMap<>();

    public ClusteringWriter(Files<K> files, RowType rowType, SpillDirectories directories) {
        this.files = files;
        this.waiting = new WaitingRows<>(rowType, directories);
    }

    /** How much of a thread's memory rows may take before they go to the disk. */
    public static long waitingLimit(long memory) {
        return Math.max(MIN_WAITING_BYTES, Math.min(MAX_WAITING_BYTES, memory / 4));
    }

    /** Keeps the partition, but no reference to the row. */
    public void write(K partition, RowData row) throws IOException {
        Activity activity = open.get(partition);
        if (activity != null) {
            activity.idle = false;
            files.write(partition, row);
        } else if (open.size() < maxOpenFiles()) {
            open.put(partition, new Activity());
            waiting.drain(partition, files);
            files.write(partition, row);
        } else {
            waiting.add(partition, row);
            keepWithinMemory();
        }
    }

    /** Writes the rows that wait, and finishes every file. */
    public void flush() throws IOException {
        for (K partition : open.keySet()) {
            files.finish(partition);
        }
        open.clear();
        for (K partition : waiting.partitions()) {
            waiting.drain(partition, files);
            files.finish(partition);
        }
        files.reserve(0);
    }

    /** Drops the rows that wait. */
    @Override
    public void close() throws IOException {
        waiting.close();
    }

    private long maxOpenFiles() {
        return Math.max(1, Math.min(MAX_OPEN_FILES, files.memory() / MEMORY_PER_FILE));
    }

    private void keepWithinMemory() throws IOException {
        long limit = waitingLimit(files.memory());
        if (waiting.heapBytes() > limit) {
            waiting.spill();
            // Where rows come in the order of their partitions, this keeps the next ones off the
            // disk.
            finishIdle();
            if (waiting.heapBytes() > limit * 3 / 4 || waiting.diskBytes() > MAX_SPILLED_BYTES) {
                flush();
            }
        }
        files.reserve(waiting.heapBytes());
    }

    /** Finishes the files that have had no row since this was last called. */
    private void finishIdle() throws IOException {
        for (Map.Entry<K, Activity> file : Map.copyOf(open).entrySet()) {
            if (file.getValue().idle) {
                files.finish(file.getKey());
                open.remove(file.getKey());
            }
            file.getValue().idle = true;
        }
    }
}
