package io.github.flinkvariant.parquet.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a Parquet file, or of one split of it. It holds about a page and a dictionary
 * of each column that it needs, and is not thread-safe.
 */
public final class ParquetRowReader implements Closeable {
    private final ParquetFile file;
    private final ReadPlan plan;
    private final Iterator<RowGroup> groups;
    private long position;

    private @Nullable Scan scan;
    private long earlierBytes;

    /** The pass over the current row group. */
    private record Scan(long firstRow, BitSet rows, FieldReaders readers, FieldReader[] fields) {}

    /**
     * Reads the row groups whose midpoint lies in a range of bytes, from a {@link #position} on.
     * Closing the reader closes the file.
     */
    public ParquetRowReader(
            ParquetFile file, ReadPlan plan, long offset, long length, long position) {
        this.file = file;
        this.plan = plan;
        this.position = position;
        this.groups =
                file.rowGroups().stream()
                        .filter(
                                group ->
                                        group.firstRow() + group.rowCount() > position
                                                && group.rowCount() > 0)
                        .filter(
                                group ->
                                        group.midpoint() >= offset
                                                && group.midpoint() - offset < length)
                        .iterator();
    }

    /** Reads a whole file. */
    public static ParquetRowReader open(Path path, ReadPlan plan) throws IOException {
        return new ParquetRowReader(ParquetFile.open(path), plan, 0, Long.MAX_VALUE, 0);
    }

    /** The next row, which the caller may keep, or null at the end. */
    public @Nullable RowData read() throws IOException {
        while (true) {
            Scan current = scan;
            int row =
                    current == null
                            ? -1
                            : current.rows.nextSetBit(
                                    (int) Math.max(0, position - current.firstRow));
            if (current != null && row >= 0) {
                position = current.firstRow + row + 1;
                try {
                    return current.readers.readRow(current.fields, row, 0);
                } catch (RuntimeException e) {
                    throw ParquetFile.explain(file.path(), " at row " + position, e);
                }
            }
            earlierBytes = decodedBytes();
            scan = null;
            if (!groups.hasNext()) {
                return null;
            }
            scan = start(groups.next());
        }
    }

    /**
     * The number of the file's rows up to and including the last one read, whether they were
     * selected or not. A reader that starts there goes on with the next, whatever its plan.
     */
    public long position() {
        return position;
    }

    /** Roughly the heap that the rows read so far have taken, by which batches can be bounded. */
    public long decodedBytes() {
        return earlierBytes + (scan == null ? 0 : scan.readers.decodedBytes());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private @Nullable Scan start(RowGroup group) throws IOException {
        try {
            BitSet rows = plan.selector().select(file, group);
            rows.clear(0, (int) Math.max(0, position - group.firstRow()));
            if (rows.isEmpty()) {
                return null;
            }
            FieldReaders readers = new FieldReaders(new RowGroupScan(group, rows));
            FieldReader[] fields = readers.fields(file.schema(), plan.rowType(), plan.paths());
            return new Scan(group.firstRow(), rows, readers, fields);
        } catch (RuntimeException e) {
            throw file.explain(e);
        }
    }
}
