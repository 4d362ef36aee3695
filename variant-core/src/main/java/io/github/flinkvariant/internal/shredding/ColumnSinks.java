package io.github.flinkvariant.internal.shredding;

/** The leaf columns of one layout. */
public interface ColumnSinks {

    /** The column with this index in the layout. */
    ColumnSink get(int index);

    /** A column that is not part of the file, and has the same highest levels as this one. */
    ColumnSink newSpare(int index);
}
