package io.github.flinkvariant.e2e.harness;

/** A job that reads whole values without SQL. */
public interface Rebuild {
    /** Writes each value of a directory's Parquet files as JSON, and returns their number. */
    long rebuild(String directory) throws Exception;
}
