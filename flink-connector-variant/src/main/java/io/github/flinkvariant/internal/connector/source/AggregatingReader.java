package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.parquet.ParquetBulkFormat;
import io.github.flinkvariant.internal.table.parquet.read.GroupedRows;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.table.EnrichedRowData;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Keeps partial aggregates from one split to the next, so that Flink gets a key once, and not once
 * for each file. That is sound in batch mode only: there a task that fails reads all its splits
 * again. It reads on the task's thread, which has nothing else to do until the groups come out.
 */
final class AggregatingReader implements SourceReader<RowData, FileSourceSplit> {
    private final SplitRequests requests;
    private final GroupedRows groups;
    private final @Nullable TableRowFormat partitioned;
    private final Counter rowsIn;
    private final WaitingSplits splits;
    private CompletableFuture<Void> available = new CompletableFuture<>();
    private boolean noMoreSplits;
    private @Nullable ParquetFile file;
    private String splitId = "";

    /** Where the rows of the groups so far came from, and the values of that partition. */
    private @Nullable Path directory;

    private @Nullable EnrichedRowData withPartition;

    AggregatingReader(
            SourceReaderContext context,
            ReadPlan plan,
            @Nullable TableRowFormat partitioned,
            ReadAhead readAhead) {
        this.requests = new SplitRequests(context, readAhead);
        this.splits = new WaitingSplits(readAhead);
        this.groups = new GroupedRows(plan);
        this.partitioned = partitioned;
        this.rowsIn = context.metricGroup().getIOMetricGroup().getNumRecordsInCounter();
    }

    @Override
    public void start() {
        requests.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) throws IOException {
        if (groups.hasWork()) {
            RowData row = groups.next();
            if (row != null) {
                rowsIn.inc();
                output.collect(withPartition == null ? row : withPartition.replaceMutableRow(row));
            }
            return InputStatus.MORE_AVAILABLE;
        }
        if (file != null) {
            closeFile();
            requests.finished(Set.of(splitId));
        }
        FileSourceSplit split = splits.peek();
        if (split == null && !noMoreSplits) {
            // A task with several inputs keeps waiting on the future that it was given.
            if (available.isDone()) {
                available = new CompletableFuture<>();
            }
            return InputStatus.NOTHING_AVAILABLE;
        }
        if (split == null || (partitioned != null && !split.path().getParent().equals(directory))) {
            groups.flush();
        }
        if (!groups.hasWork()) {
            if (split == null) {
                return InputStatus.END_OF_INPUT;
            }
            open(splits.take());
        }
        return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void addSplits(List<FileSourceSplit> added) {
        splits.addAll(added);
        requests.received(added);
        available.complete(null);
    }

    @Override
    public void notifyNoMoreSplits() {
        noMoreSplits = true;
        available.complete(null);
    }

    @Override
    public List<FileSourceSplit> snapshotState(long checkpoint) {
        throw new UnsupportedOperationException("A scan that aggregates has no checkpoints");
    }

    @Override
    public void close() throws IOException {
        splits.close();
        closeFile();
    }

    private void closeFile() throws IOException {
        ParquetFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    private void open(FileSourceSplit split) throws IOException {
        splitId = split.splitId();
        directory = split.path().getParent();
        withPartition = partitioned == null ? null : partitioned.rowOf(split);
        file = ParquetBulkFormat.open(split);
        groups.start(file, new FileSplit(split.offset(), split.length(), 0));
    }
}
