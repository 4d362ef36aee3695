package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.embedded.JobCounts;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Counts how far a format's readers have come in their text, for the progress bar. */
record CountingFormat(BulkFormat<RowData, FileSourceSplit> format)
        implements BulkFormat<RowData, FileSourceSplit> {
    static final String BYTES = "ingestBytes";

    @Override
    public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
            throws IOException {
        return new CountingReader(format.createReader(config, split), split.offset());
    }

    @Override
    public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
            throws IOException {
        return format.restoreReader(config, split);
    }

    @Override
    public boolean isSplittable() {
        return format.isSplittable();
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return format.getProducedType();
    }

    private static final class CountingReader implements Reader<RowData> {
        private final Reader<RowData> reader;
        private long counted;
        private long reached;

        CountingReader(Reader<RowData> reader, long start) {
            this.reader = reader;
            this.counted = start;
            this.reached = start;
        }

        @Override
        public @Nullable RecordIterator<RowData> readBatch() throws IOException {
            RecordIterator<RowData> batch = reader.readBatch();
            return batch == null ? null : counting(batch);
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }

        private RecordIterator<RowData> counting(RecordIterator<RowData> batch) {
            return new RecordIterator<>() {
                @Override
                public @Nullable RecordAndPosition<RowData> next() {
                    RecordAndPosition<RowData> row = batch.next();
                    if (row != null) {
                        reached = row.getOffset();
                    }
                    return row;
                }

                @Override
                public void releaseBatch() {
                    JobCounts.add(BYTES, reached - counted);
                    counted = reached;
                    batch.releaseBatch();
                }
            };
        }
    }
}
