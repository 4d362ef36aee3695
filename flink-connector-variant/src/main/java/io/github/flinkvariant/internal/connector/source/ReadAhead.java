package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.table.Requests;
import java.util.Collection;
import org.apache.flink.connector.file.src.FileSourceSplit;

/** Whether a reader takes small files before their turn, to fetch them side by side. */
enum ReadAhead {
    /** For a local disk, and for a query with a LIMIT, which may never reach the next file. */
    NONE,
    SMALL_FILES;

    static final int MAX_FILES = Requests.MAX_AT_ONCE;

    /** A larger file takes longer to decode than to ask for, and its reader fetches ahead in it. */
    private static final int MAX_FILE_BYTES = 4 << 20;

    private static final int MAX_BYTES = 16 << 20;

    boolean fetches(FileSourceSplit split) {
        return this == SMALL_FILES && split.fileSize() <= MAX_FILE_BYTES;
    }

    /** Whether a reader that holds these splits should ask for another. */
    boolean hasRoom(Collection<FileSourceSplit> held) {
        return held.size() < MAX_FILES
                && held.stream().allMatch(this::fetches)
                && held.stream().mapToLong(FileSourceSplit::fileSize).sum() + MAX_FILE_BYTES
                        <= MAX_BYTES;
    }
}
