package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import java.io.IOException;

/** The rows that become one file: those of a directory's files, or of a table's. */
public abstract sealed class InputRows permits GroupRows, TableRows {
    /**
     * Called after the entries of each row have gone to the sink. Its failures are the output's.
     */
    interface RowEnd {
        void accept(RowKeys keys) throws IOException;
    }

    /** The output's. */
    abstract FileSchema schema();

    /** How many rows the inputs hold, deleted ones included. */
    abstract long count();

    abstract String firstLocation();

    abstract void sample(SamplePlaces places, EntrySink sink) throws IOException, Unreadable;

    abstract void read(SortOrder order, EntrySink sink, RowEnd rowEnd)
            throws IOException, Unreadable;
}
