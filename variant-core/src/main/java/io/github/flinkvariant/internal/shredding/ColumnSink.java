package io.github.flinkvariant.internal.shredding;

/** One leaf column being written. A value is stored at the column's highest definition level. */
public interface ColumnSink extends NullSink {
    /** Writes an integer, a boolean as 0 or 1, or the raw bits of a float or double. */
    void writeNumber(int repetitionLevel, long value);

    /**
     * Returns the value's id in the column's dictionary, or a negative number if it has none. An id
     * never stands for two values.
     */
    int writeBytes(int repetitionLevel, byte[] bytes, int offset, int length);

    /** Makes this empty column stand for whatever nulls a spare has and gets. */
    void share(ColumnSink spare);

    /** Takes a copy of the spare's nulls, and goes on from there with entries of its own. */
    void stopSharing();
}
