package io.github.flinkvariant.internal.parquet.scan;

/** The batches of one row group, each in its turn. */
interface ScanBatches extends Batch {
    /** Reads the next batch, and returns false if there is none. */
    boolean next();

    /** Leaves only the rows at some ascending indexes in the batch. */
    void retain(int[] indexes, int size);
}
