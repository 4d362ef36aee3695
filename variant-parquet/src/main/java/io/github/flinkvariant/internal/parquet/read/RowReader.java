package io.github.flinkvariant.internal.parquet.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Walks the selected rows of a file, or of one split of it, and has the caller assemble each from
 * its columns. It is not thread-safe. Closing it closes the file.
 */
public final class RowReader<T> implements Closeable {
    private final ParquetFile file;
    private final RowSelector selector;
    private final Function<RowGroupScan, IntFunction<T>> assemblers;
    private final FileSplit split;
    private @Nullable Iterator<RowGroup> groups;
    private long position;
    private @Nullable Scan<T> scan;

    /** The pass over the current row group. */
    private record Scan<T>(long firstRow, BitSet rows, IntFunction<T> assembler) {}

    /**
     * {@code assemblers} opens the columns that it needs of each row group, and gives the function
     * that assembles a row from its number in that group.
     */
    public RowReader(
            ParquetFile file,
            FileSplit split,
            RowSelector selector,
            Function<RowGroupScan, IntFunction<T>> assemblers) {
        this.file = file;
        this.selector = selector;
        this.assemblers = assemblers;
        this.position = split.position();
        this.split = split;
    }

    /** The next row, or null at the end. */
    public @Nullable T read() throws IOException {
        while (true) {
            Scan<T> current = scan;
            int row =
                    current == null
                            ? -1
                            : current.rows.nextSetBit(
                                    (int) Math.max(0, position - current.firstRow));
            if (current != null && row >= 0) {
                position = current.firstRow + row + 1;
                try {
                    return current.assembler.apply(row);
                } catch (RuntimeException e) {
                    throw file.explain(e, position);
                }
            }
            scan = null;
            if (groups == null) {
                groups = file.rowGroups(split).iterator();
            }
            if (!groups.hasNext()) {
                return null;
            }
            scan = start(groups.next());
        }
    }

    /**
     * The number of the file's rows up to and including the last one read, whether they were
     * selected or not. A reader that starts there goes on with the next, whatever it selects.
     */
    public long position() {
        return position;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private @Nullable Scan<T> start(RowGroup group) throws IOException {
        try {
            BitSet rows = selector.select(file, group);
            rows.clear(0, (int) Math.max(0, position - group.firstRow()));
            return rows.isEmpty()
                    ? null
                    : new Scan<>(
                            group.firstRow(),
                            rows,
                            assemblers.apply(new RowGroupScan(group, rows)));
        } catch (RuntimeException e) {
            throw file.explain(e);
        }
    }
}
