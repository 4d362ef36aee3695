package io.github.flinkvariant.e2e.harness;

import java.io.IOException;

/** The local disk as the {@link Node#PEER} sees it under the scheme {@code faulty}. */
public interface Disk {
    String FULL = "No space left on device";
    String UNREADABLE = "Input/output error";

    /** Lets this many new files be, and is full once a later one reaches the size. */
    void fillUp(int soundFiles, long size);

    /** Fails every read once this many more bytes have been read. */
    void failReadsAfter(long bytes);

    void repair();

    int openStreams();

    /**
     * Fails this often in the middle of a write, of a read of the Parquet file and of a read of the
     * JSON file, and returns by how many bytes native memory grew.
     */
    long nativeGrowthThroughFailures(int rounds, String parquetFile, String jsonFile)
            throws IOException;
}
