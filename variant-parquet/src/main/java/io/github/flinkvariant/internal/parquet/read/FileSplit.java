package io.github.flinkvariant.internal.parquet.read;

/**
 * The row groups whose midpoint lies in a range of a file's bytes.
 *
 * @param position the number of the file's rows to leave out, as {@link RowReader#position} gave it
 */
public record FileSplit(long offset, long length, long position) {
    public static final FileSplit WHOLE = new FileSplit(0, Long.MAX_VALUE, 0);

    public boolean hasRowsOf(RowGroup group) {
        return group.rowCount() > 0
                && group.firstRow() + group.rowCount() > position
                && (isAllOf(group.file()) || holds(group.midpoint()));
    }

    /** A midpoint takes the sizes of all columns, which need not be parsed otherwise. */
    private boolean isAllOf(FileBytes file) {
        return offset == 0 && length >= file.length();
    }

    private boolean holds(long place) {
        return place >= offset && place - offset < length;
    }
}
