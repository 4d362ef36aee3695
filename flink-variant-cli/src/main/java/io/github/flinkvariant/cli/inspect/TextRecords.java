package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.table.records.RecordBulkFormat;
import java.io.IOException;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;
import org.apache.flink.util.function.FunctionWithException;

/** Reads the records of JSON, CSV or XML files on this thread, as {@code ingest} would. */
final class TextRecords {
    static final String COLUMN = "v";
    static final RowType ROW =
            new RowType(false, List.of(new RowType.RowField(COLUMN, new VariantType())));

    private final BulkFormat<RowData, FileSourceSplit> reader;

    TextRecords(FileFormat format, Configuration configuration) {
        this.reader =
                format.textReader(
                        ROW, format.optionsIn(configuration), RecordBulkFormat.Listener.NONE);
    }

    /** Gives rows to {@code action} while it returns true, and says whether those were all. */
    boolean read(
            Path root, DataFile file, FunctionWithException<RowData, Boolean, IOException> action)
            throws IOException {
        FileSourceSplit whole =
                new FileSourceSplit(
                        "", file.in(root), 0, file.size(), file.modified(), file.size());
        try (BulkFormat.Reader<RowData> batches = reader.createReader(new Configuration(), whole)) {
            boolean wantsMore = true;
            for (BulkFormat.RecordIterator<RowData> batch = batches.readBatch();
                    batch != null;
                    batch = batches.readBatch()) {
                for (RecordAndPosition<RowData> row = batch.next();
                        row != null;
                        row = batch.next()) {
                    if (!wantsMore) {
                        return false;
                    }
                    wantsMore = action.apply(row.getRecord());
                }
                batch.releaseBatch();
            }
        }
        return true;
    }
}
