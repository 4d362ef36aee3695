package io.github.flinkvariant.shredding;

/** One leaf column being written. A value is stored at the column's highest definition level. */
public interface ColumnSink {
    /** Writes {@code count} entries that have no value. */
    void writeNulls(int repetitionLevel, int definitionLevel, int count);

    /** Writes an integer, a boolean as 0 or 1, or the raw bits of a float or double. */
    void writeNumber(int repetitionLevel, long value);

    void writeBytes(int repetitionLevel, byte[] bytes, int offset, int length);
}
