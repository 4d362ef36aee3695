package io.github.flinkvariant.internal.connector.source;

import java.io.IOException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.impl.FileRecords;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Reads the waiting splits in their order. */
final class WaitingSplitReader implements SplitReader<RecordAndPosition<RowData>, FileSourceSplit> {
    private final BulkFormat<RowData, FileSourceSplit> format;
    private final Configuration configuration;
    private final WaitingSplits waiting;
    private BulkFormat.@Nullable Reader<RowData> reader;
    private String splitId = "";

    WaitingSplitReader(
            BulkFormat<RowData, FileSourceSplit> format,
            Configuration configuration,
            WaitingSplits waiting) {
        this.format = format;
        this.configuration = configuration;
        this.waiting = waiting;
    }

    @Override
    public RecordsWithSplitIds<RecordAndPosition<RowData>> fetch() throws IOException {
        if (reader == null) {
            FileSourceSplit split = waiting.take();
            splitId = split.splitId();
            reader =
                    split.getReaderPosition().isPresent()
                            ? format.restoreReader(configuration, split)
                            : format.createReader(configuration, split);
        }
        BulkFormat.RecordIterator<RowData> batch = reader.readBatch();
        if (batch != null) {
            return FileRecords.forRecords(splitId, batch);
        }
        reader.close();
        reader = null;
        return FileRecords.finishedSplit(splitId);
    }

    /** They are waiting already: Flink tells this thread only between two batches. */
    @Override
    public void handleSplitsChanges(SplitsChange<FileSourceSplit> added) {}

    @Override
    public void wakeUp() {}

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
