package io.github.flinkvariant.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.table.data.RowData;
import org.apache.parquet.schema.MessageType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes one Parquet file, and decides where its row groups end. It keeps no reference to a row and
 * holds only heap memory. After an exception the file is unusable.
 */
public final class ParquetRowWriter implements BulkWriter<RowData> {
    private static final Logger LOG = LoggerFactory.getLogger(ParquetRowWriter.class);

    /** About what a row costs beyond its data, until the buffers are next measured. */
    private static final int ROW_BYTES = 16;

    /** A backlog of this size takes more memory than the column writers that would replace it. */
    private static final int WORTH_SHREDDING_BYTES = 8 << 20;

    /** Levels and counts are ints. */
    private static final int MAX_ROWS_IN_GROUP = 1 << 26;

    private final FieldWriters fields;
    private final WriterSettings settings;
    private final OpenFiles openFiles;
    private final FileAssembler file;
    private final Pace pace;

    private long bufferedBytes;
    private long rowsInGroup;
    private long rows;

    ParquetRowWriter(
            OutputStream out, FieldWriters fields, WriterSettings settings, OpenFiles openFiles) {
        this.fields = fields;
        this.settings = settings;
        this.openFiles = openFiles;
        this.file = new FileAssembler(out);
        this.pace = new Pace(settings);
    }

    @Override
    public void addElement(RowData row) throws IOException {
        long bytes = ROW_BYTES + fields.root().writeValue(row, 0);
        rowsInGroup++;
        rows++;
        setBufferedBytes(bufferedBytes + bytes);
        pace.addBytes(bytes);
        if (pace.endRow() && isRowGroupFull()) {
            writeRowGroup();
        }
        openFiles.enforceBudget();
    }

    /** Does nothing: no reader can use a Parquet file before its footer. */
    @Override
    public void flush() {}

    @Override
    public void finish() throws IOException {
        try {
            List<ColumnChunk> chunks = rowsInGroup > 0 ? finishRowGroup() : List.of();
            file.finish(chunks, rowsInGroup, new MessageType("schema", fields.root().fieldTypes()));
        } finally {
            release();
        }
        if (LOG.isInfoEnabled()) {
            String variants =
                    fields.variants().stream()
                            .map(variant -> "; " + variant.summary())
                            .collect(Collectors.joining());
            LOG.info("Wrote a file of {} rows and {} bytes{}", rows, file.position(), variants);
        }
    }

    /** Gives back this file's share of the memory budget. The file must not be written again. */
    public void release() {
        setBufferedBytes(0);
        openFiles.close(this);
    }

    long bufferedBytes() {
        return bufferedBytes;
    }

    /** Frees memory: by shredding a large backlog, or else by writing the row group. */
    void reduceMemory() throws IOException {
        long before = bufferedBytes;
        if (before >= WORTH_SHREDDING_BYTES) {
            for (VariantWriter variant : fields.variants()) {
                variant.startShredding();
            }
            if (measure().retained < before * 3 / 4) {
                return;
            }
        }
        writeRowGroup();
    }

    private boolean isRowGroupFull() throws IOException {
        long target = rowGroupTarget();
        if (measure().estimate() < target) {
            return rowsInGroup >= MAX_ROWS_IN_GROUP;
        }
        for (ColumnGroup column : fields.columns()) {
            column.closePages();
        }
        return measure().closed >= target - target / 16;
    }

    /** A sink rolls by the bytes that it sees, so a row group ends just past the rolling size. */
    private long rowGroupTarget() {
        long rollingSize = settings.rollingSize();
        long untilRolling = Math.max(0, rollingSize - file.position());
        return untilRolling >= settings.rowGroupSize()
                ? settings.rowGroupSize()
                : Math.min(settings.rowGroupSize(), untilRolling + rollingSize / 12);
    }

    private BufferSizes measure() {
        BufferSizes sizes = new BufferSizes();
        for (ColumnGroup column : fields.columns()) {
            column.measure(sizes);
        }
        setBufferedBytes(sizes.retained);
        return sizes;
    }

    private void writeRowGroup() throws IOException {
        file.writeRowGroup(finishRowGroup(), rowsInGroup);
        rowsInGroup = 0;
        setBufferedBytes(0);
    }

    private List<ColumnChunk> finishRowGroup() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnGroup column : fields.columns()) {
            chunks.addAll(column.finishRowGroup());
        }
        return chunks;
    }

    private void setBufferedBytes(long bytes) {
        openFiles.account(bytes - bufferedBytes);
        bufferedBytes = bytes;
    }
}
