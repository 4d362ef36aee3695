package io.github.flinkvariant.parquet.write;

/** What the open row group of a file holds, summed over its columns, in bytes. */
final class BufferSizes {
    /** Data that is not compressed yet. */
    long open;

    /** What the closed pages take in the file. */
    long closed;

    /** What the closed pages measured while they were open. */
    long closedInput;

    /** Heap in use. */
    long retained;

    /** The row group's size in the file, if the open data compresses as the closed did. */
    long estimate() {
        double ratio = closedInput == 0 ? 1 : (double) closed / closedInput;
        return closed + (long) (open * ratio);
    }
}
