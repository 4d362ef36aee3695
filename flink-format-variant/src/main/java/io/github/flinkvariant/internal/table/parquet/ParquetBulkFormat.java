package io.github.flinkvariant.internal.table.parquet;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.PacedReader;
import io.github.flinkvariant.internal.table.RowBatch;
import io.github.flinkvariant.internal.table.parquet.read.ExpressionCode;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet files for a {@code FileSource}. A split gets the row groups whose midpoint it
 * holds. Checkpoints keep the physical row, so a job may be restored with other paths or filters.
 */
public final class ParquetBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private static final int BATCH_ROWS = 8192;
    private static final int BATCH_BYTES = 1 << 20;

    private final ReadPlan plan;
    private final TypeInformation<RowData> producedType;
    private final boolean splittable;

    /** {@code splittable} only chooses Flink's default enumerator: any split can be read. */
    public ParquetBulkFormat(
            ReadPlan plan, TypeInformation<RowData> producedType, boolean splittable) {
        this.plan = plan;
        this.producedType = producedType;
        this.splittable = splittable;
    }

    @Override
    public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
            throws IOException {
        long position =
                split.getReaderPosition()
                        .map(CheckpointedPosition::getRecordsAfterOffset)
                        .orElse(0L);
        return new BatchReader(
                new ParquetRowReader(
                        open(split),
                        plan,
                        new FileSplit(split.offset(), split.length(), position)));
    }

    public static ParquetFile open(FileSourceSplit split) throws IOException {
        return ParquetFile.openLazily(FlinkInputFile.of(split));
    }

    public ParquetBulkFormat with(ExpressionCode expressions) {
        return new ParquetBulkFormat(plan.with(expressions), producedType, splittable);
    }

    public ReadPlan plan() {
        return plan;
    }

    @Override
    public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
            throws IOException {
        return createReader(config, split);
    }

    @Override
    public boolean isSplittable() {
        return splittable;
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return producedType;
    }

    private static final class BatchReader extends PacedReader {
        private final ParquetRowReader rows;

        BatchReader(ParquetRowReader rows) {
            this.rows = rows;
        }

        @Override
        protected @Nullable RowBatch nextBatch() throws IOException {
            RowBatch batch = new RowBatch();
            long limit = rows.decodedBytes() + BATCH_BYTES;
            while (batch.size() < BATCH_ROWS && rows.decodedBytes() < limit) {
                RowData row = rows.read();
                if (row == null) {
                    break;
                }
                batch.add(row, CheckpointedPosition.NO_OFFSET, rows.position());
            }
            return batch.size() == 0 ? null : batch;
        }

        @Override
        protected long bytesRead() {
            return rows.decodedBytes();
        }

        @Override
        public void close() throws IOException {
            rows.close();
        }
    }
}
