package io.github.flinkvariant.internal.connector.source;

import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitState;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;

/**
 * A subtask of the source. It has the state of Flink's {@code FileSourceReader}, but may ask for
 * splits before it needs them.
 */
final class TableFileReader
        extends SingleThreadMultiplexSourceReaderBase<
                RecordAndPosition<RowData>,
                RowData,
                FileSourceSplit,
                FileSourceSplitState<FileSourceSplit>> {
    private final SplitRequests requests;
    private final WaitingSplits waiting;

    TableFileReader(
            SourceReaderContext context,
            BulkFormat<RowData, FileSourceSplit> format,
            ReadAhead readAhead) {
        this(context, format, new SplitRequests(context, readAhead), new WaitingSplits(readAhead));
    }

    private TableFileReader(
            SourceReaderContext context,
            BulkFormat<RowData, FileSourceSplit> format,
            SplitRequests requests,
            WaitingSplits waiting) {
        super(
                () -> new WaitingSplitReader(format, context.getConfiguration(), waiting),
                (row, output, split) -> {
                    output.collect(row.getRecord());
                    split.setPosition(row.getOffset(), row.getRecordSkipCount());
                },
                context.getConfiguration(),
                context);
        this.requests = requests;
        this.waiting = waiting;
    }

    @Override
    public void start() {
        requests.start();
    }

    @Override
    public void addSplits(List<FileSourceSplit> splits) {
        waiting.addAll(splits);
        super.addSplits(splits);
        requests.received(splits);
    }

    /** In the order of reading, which a changelog must keep after a restore. */
    @Override
    public List<FileSourceSplit> snapshotState(long checkpointId) {
        return super.snapshotState(checkpointId).stream().sorted(requests.readingOrder()).toList();
    }

    @Override
    public void close() throws Exception {
        try (waiting) {
            super.close();
        }
    }

    @Override
    protected void onSplitFinished(Map<String, FileSourceSplitState<FileSourceSplit>> finished) {
        requests.finished(finished.keySet());
    }

    @Override
    protected FileSourceSplitState<FileSourceSplit> initializedState(FileSourceSplit split) {
        return new FileSourceSplitState<>(split);
    }

    @Override
    protected FileSourceSplit toSplitType(String id, FileSourceSplitState<FileSourceSplit> state) {
        return state.toFileSourceSplit();
    }
}
