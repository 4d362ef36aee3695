package io.github.flinkvariant.internal.connector.sink;

import io.github.flinkvariant.internal.parquet.write.MemoryBudget;
import io.github.flinkvariant.internal.parquet.write.OpenFiles;
import io.github.flinkvariant.internal.parquet.write.ParquetFileWriter;
import io.github.flinkvariant.internal.table.parquet.ParquetCompactor;
import io.github.flinkvariant.internal.table.parquet.ParquetWriterFactory;
import io.github.flinkvariant.internal.table.parquet.write.ParquetRowWriter;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.file.sink.compactor.FileCompactor;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Parquet files. Those of one subtask share its memory budget, and report how they shredded. */
record ParquetEncoding(ParquetWriterFactory factory) implements FileEncoding {
    @Override
    public Writers open(WriterInitContext context) {
        SubtaskWriters writers = new SubtaskWriters(factory);
        context.metricGroup()
                .addGroup(SinkMetrics.GROUP)
                .gauge("unshreddedShare", writers::unshreddedShare);
        return writers;
    }

    @Override
    public FileCompactor compactor() {
        return new ParquetCompactor(factory.rowType());
    }

    @Override
    public BulkWriter<RowData> createForCompactor(FSDataOutputStream out) {
        return factory.create(out);
    }

    private static final class SubtaskWriters implements Writers {
        private final RowType rowType;
        private final MemoryBudget budget;
        private final OpenFiles openFiles;
        private final Set<ParquetFileWriter> unfinished = new HashSet<>();
        private long variantBytes;
        private long unshreddedBytes;

        SubtaskWriters(ParquetWriterFactory factory) {
            this.rowType = factory.rowType();
            this.budget = factory.budget();
            this.openFiles = new OpenFiles(factory.settings(), budget);
        }

        @Override
        public BulkWriter<RowData> create(FSDataOutputStream out) {
            ParquetRowWriter rows = new ParquetRowWriter(out, rowType, openFiles);
            unfinished.add(rows.file());
            return new BulkWriter<>() {
                @Override
                public void addElement(RowData row) throws IOException {
                    rows.addElement(row);
                }

                @Override
                public void flush() {}

                @Override
                public void finish() throws IOException {
                    rows.finish();
                    finished(rows.file());
                }
            };
        }

        @Override
        public long memory() {
            return budget.share();
        }

        @Override
        public void reserve(long bytes) {
            openFiles.reserve(bytes);
        }

        @Override
        public List<ColumnState> snapshot() throws IOException {
            return ColumnState.of(openFiles.schemas());
        }

        @Override
        public void restore(ColumnState state) {
            state.restoreTo(openFiles.schemas());
        }

        @Override
        public void close() {
            unfinished.forEach(ParquetFileWriter::release);
        }

        private synchronized void finished(ParquetFileWriter file) {
            unfinished.remove(file);
            variantBytes += file.variantBytes();
            unshreddedBytes += file.unshreddedBytes();
        }

        /** Called by the threads of metric reporters. */
        synchronized double unshreddedShare() {
            return (double) unshreddedBytes / Math.max(1, variantBytes);
        }
    }
}
