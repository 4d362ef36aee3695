package io.github.flinkvariant.internal.compaction;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;

/** The job's metrics. The counters start from zero when the whole job restarts. */
public final class CompactionMetrics {
    public static final String FILES_IN = "compactionFilesIn";
    public static final String BYTES_IN = "compactionBytesIn";
    public static final String FILES_OUT = "compactionFilesOut";
    public static final String BYTES_OUT = "compactionBytesOut";
    public static final String FILES_DELETED = "compactionFilesDeleted";
    public static final String BACKLOG_FILES = "compactionBacklogFiles";
    public static final String BACKLOG_BYTES = "compactionBacklogBytes";
    public static final String FILES_LEFT_IN_PLACE = "compactionFilesLeftInPlace";

    /** Each worker's count of the bytes of input that it has rewritten, committed or not. */
    public static final String BYTES_REWRITTEN = "compactionBytesRewritten";

    private final Counter filesIn;
    private final Counter bytesIn;
    private final Counter filesOut;
    private final Counter bytesOut;
    private final Counter filesDeleted;
    private final AtomicLong backlogFiles = new AtomicLong();
    private final AtomicLong backlogBytes = new AtomicLong();
    private final AtomicLong leftInPlace = new AtomicLong();

    public CompactionMetrics(MetricGroup group) {
        filesIn = group.counter(FILES_IN, new ThreadSafeSimpleCounter());
        bytesIn = group.counter(BYTES_IN, new ThreadSafeSimpleCounter());
        filesOut = group.counter(FILES_OUT, new ThreadSafeSimpleCounter());
        bytesOut = group.counter(BYTES_OUT, new ThreadSafeSimpleCounter());
        filesDeleted = group.counter(FILES_DELETED, new ThreadSafeSimpleCounter());
        group.gauge(BACKLOG_FILES, backlogFiles::get);
        group.gauge(BACKLOG_BYTES, backlogBytes::get);
        group.gauge(FILES_LEFT_IN_PLACE, leftInPlace::get);
    }

    /** What has been committed, by the metric's name. */
    public Map<String, Long> totals() {
        return Map.of(
                FILES_IN,
                filesIn.getCount(),
                BYTES_IN,
                bytesIn.getCount(),
                FILES_OUT,
                filesOut.getCount(),
                BYTES_OUT,
                bytesOut.getCount());
    }

    /** Counts one output, or none where no row was left of the inputs. */
    public void committed(int inputs, long inputBytes, long outputBytes) {
        filesIn.inc(inputs);
        bytesIn.inc(inputBytes);
        filesOut.inc(Long.signum(outputBytes));
        bytesOut.inc(outputBytes);
    }

    public void deleted(long files) {
        filesDeleted.inc(files);
    }

    public void scanned(long waitingFiles, long waitingBytes) {
        backlogFiles.set(waitingFiles);
        backlogBytes.set(waitingBytes);
    }

    public void settled(long files, long bytes) {
        backlogFiles.addAndGet(-files);
        backlogBytes.addAndGet(-bytes);
    }

    public void leftInPlace(int files) {
        leftInPlace.set(files);
    }
}
