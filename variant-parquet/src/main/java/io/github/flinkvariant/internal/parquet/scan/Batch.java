package io.github.flinkvariant.internal.parquet.scan;

/** Some rows of a scan, as a vector for each input. */
public interface Batch {
    int count();

    Vector values(int input);

    /** For each row, the text of the error in converting an input, or null. */
    Vector failures(int input);
}
