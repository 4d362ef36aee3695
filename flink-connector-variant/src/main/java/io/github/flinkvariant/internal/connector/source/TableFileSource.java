package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.table.parquet.ParquetBulkFormat;
import io.github.flinkvariant.internal.table.records.RecordBulkFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.source.DynamicParallelismInference;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.AbstractFileSource;
import org.apache.flink.connector.file.src.ContinuousEnumerationSettings;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.LimitableBulkFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Flink's file source and its state, with a {@link TableFileReader} or an {@link
 * AggregatingReader}, and for a watch a {@link WatchingEnumerator}.
 */
final class TableFileSource extends AbstractFileSource<RowData, FileSourceSplit>
        implements DynamicParallelismInference {
    private static final long serialVersionUID = 1L;

    private final TableFiles files;
    private final BulkFormat<RowData, FileSourceSplit> format;
    private final @Nullable Duration watchInterval;
    private final @Nullable Long limit;

    TableFileSource(
            TableFiles files,
            BulkFormat<RowData, FileSourceSplit> format,
            @Nullable Duration watchInterval,
            @Nullable Long limit) {
        super(
                new Path[] {files.path()},
                () -> (paths, readers) -> files.allSplits(readers),
                SplitQueue::new,
                format,
                watchInterval == null ? null : new ContinuousEnumerationSettings(watchInterval));
        this.files = files;
        this.format = format;
        this.watchInterval = watchInterval;
        this.limit = limit;
    }

    @Override
    public SourceReader<RowData, FileSourceSplit> createReader(SourceReaderContext context) {
        if (watchInterval == null
                && TableRowFormat.storedBy(format) instanceof ParquetBulkFormat parquet
                && parquet.plan().aggregates()) {
            TableRowFormat partitioned = format instanceof TableRowFormat rows ? rows : null;
            return new AggregatingReader(context, parquet.plan(), partitioned, readAhead());
        }
        return new TableFileReader(context, LimitableBulkFormat.create(format, limit), readAhead());
    }

    /** A watch lists at once, so that a directory that cannot be read fails the job. */
    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>>
            createEnumerator(SplitEnumeratorContext<FileSourceSplit> context) {
        if (watchInterval == null) {
            return takesBundles()
                    ? new BundlingEnumerator(
                            context, new SplitQueue(allSplits(context.currentParallelism())))
                    : super.createEnumerator(context);
        }
        WatchingEnumerator enumerator =
                new WatchingEnumerator(
                        context,
                        files,
                        watchInterval,
                        PendingSplitsCheckpoint.fromCollectionSnapshot(List.of()));
        try {
            enumerator.accept(enumerator.discover());
        } catch (IOException e) {
            throw cannotList(e);
        }
        return enumerator;
    }

    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>>
            restoreEnumerator(
                    SplitEnumeratorContext<FileSourceSplit> context,
                    PendingSplitsCheckpoint<FileSourceSplit> checkpoint) {
        return watchInterval == null
                ? super.restoreEnumerator(context, checkpoint)
                : new WatchingEnumerator(context, files, watchInterval, checkpoint);
    }

    @Override
    public int inferParallelism(Context context) {
        int most = context.getParallelismInferenceUpperBound();
        return Math.min(allSplits(most).size(), most);
    }

    @Override
    public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
        return FileSourceSplitSerializer.INSTANCE;
    }

    private Collection<FileSourceSplit> allSplits(int readers) {
        try {
            return files.allSplits(readers);
        } catch (IOException e) {
            throw cannotList(e);
        }
    }

    /**
     * Only a batch scan computes columns. In streaming, a split that waits in a reader would hold
     * back its watermark, and a reader that fetches ahead asks for what it has room for.
     */
    private boolean takesBundles() {
        return limit == null
                && TableRowFormat.storedBy(format) instanceof ParquetBulkFormat parquet
                && !parquet.plan().computed().isEmpty()
                && readAhead() == ReadAhead.NONE;
    }

    private ReadAhead readAhead() {
        BulkFormat<RowData, FileSourceSplit> stored = TableRowFormat.storedBy(format);
        boolean takesFetchedSplits =
                stored instanceof ParquetBulkFormat || stored instanceof RecordBulkFormat;
        try {
            return takesFetchedSplits
                            && limit == null
                            && files.path().getFileSystem().isDistributedFS()
                    ? ReadAhead.SMALL_FILES
                    : ReadAhead.NONE;
        } catch (IOException e) {
            throw new FlinkRuntimeException("Cannot read " + files.path(), e);
        }
    }

    private FlinkRuntimeException cannotList(IOException cause) {
        return new FlinkRuntimeException("Cannot list " + files.path(), cause);
    }
}
