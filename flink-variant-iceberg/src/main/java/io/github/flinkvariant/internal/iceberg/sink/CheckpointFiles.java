package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.parquet.write.LearntSchemas;
import java.io.Closeable;
import java.io.IOException;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.io.WriteResult;

/** Turns one subtask's rows into files. Closing it deletes those that were not handed over. */
interface CheckpointFiles extends Closeable {
    /** Keeps no reference to the row. */
    void write(RowData row) throws IOException;

    /** Finishes and hands over the files of all rows since the last call. */
    WriteResult finish(boolean endOfInput) throws IOException;

    /** The shredding schemas of the data files. */
    LearntSchemas schemas();
}
