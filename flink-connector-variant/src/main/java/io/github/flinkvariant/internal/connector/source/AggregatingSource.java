package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import org.apache.flink.api.connector.source.DynamicParallelismInference;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.file.src.AbstractFileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Flink's bounded file source, with an {@link AggregatingReader} in place of its own. */
final class AggregatingSource extends AbstractFileSource<RowData, FileSourceSplit>
        implements DynamicParallelismInference {
    private static final long serialVersionUID = 1L;

    private final TableFiles files;
    private final ReadPlan plan;
    private final @Nullable TableRowFormat partitioned;

    /** {@code format} gives the rows of the plan, perhaps with partition columns added. */
    AggregatingSource(
            TableFiles files, BulkFormat<RowData, FileSourceSplit> format, ReadPlan plan) {
        super(
                new Path[] {files.path()},
                () -> (paths, readers) -> files.allSplits(readers),
                SplitQueue::new,
                format,
                null);
        this.files = files;
        this.plan = plan;
        this.partitioned = format instanceof TableRowFormat rows ? rows : null;
    }

    @Override
    public SourceReader<RowData, FileSourceSplit> createReader(SourceReaderContext context) {
        return new AggregatingReader(context, plan, partitioned);
    }

    @Override
    public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
        return FileSourceSplitSerializer.INSTANCE;
    }

    @Override
    public int inferParallelism(Context context) {
        int most = context.getParallelismInferenceUpperBound();
        try {
            return Math.min(files.allSplits(most).size(), most);
        } catch (IOException e) {
            throw new FlinkRuntimeException("Cannot list " + files.path(), e);
        }
    }
}
