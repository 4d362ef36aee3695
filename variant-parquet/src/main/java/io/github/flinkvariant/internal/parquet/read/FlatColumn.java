package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.read.decoding.PrefixDecoder;
import io.github.flinkvariant.internal.parquet.read.decoding.ValueDecoder;
import io.github.flinkvariant.internal.parquet.schema.ColumnType;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that lies outside any list, a batch of rows at a time. A batch stays within one
 * page, so that its binary values need no copy.
 */
public final class FlatColumn {
    /** The most rows from the first of a batch to its last. */
    public static final int MAX_SPAN = 2048;

    /** Shared prefixes let each value be as long as its page, so such a batch is bounded. */
    private static final int MAX_EXPANDED_BYTES = 1 << 24;

    private final SchemaNode column;
    private final Supplier<PageReader> opener;
    private final ByteBuilder joined = new ByteBuilder();
    private @Nullable PageReader pages;
    private @Nullable DataPage page;
    private @Nullable ValueDecoder decoder;
    private byte[] bytes = {};
    private int span;
    private int nextRow;
    private int pageEnd;

    FlatColumn(SchemaNode column, Supplier<PageReader> opener) {
        this.column = column;
        this.opener = opener;
    }

    /** Moves to the page of a row, and returns the row before which a batch from there must end. */
    public int batchEnd(int row) {
        try {
            while (pageEnd <= row) {
                nextPage(row);
            }
        } catch (ParquetDecodingException e) {
            throw damaged(e);
        }
        return row + Math.min(pageEnd - row, span);
    }

    /**
     * Reads some ascending rows, for the first of which {@link #batchEnd} was called. Values take
     * the form of {@link ValueDecoder}, and are 0 for a null.
     *
     * @return false if none of the rows is null
     */
    public boolean read(int[] rows, int count, long[] values, boolean[] nulls) {
        int first = rows[0];
        int length = rows[count - 1] - first + 1;
        int present;
        try {
            while (nextRow < first) {
                decode(Math.min(first - nextRow, span), values, nulls);
            }
            present = decode(length, values, nulls);
        } catch (ParquetDecodingException e) {
            throw damaged(e);
        }
        if (present < length) {
            spread(values, present, nulls, length);
        }
        if (count < length) {
            for (int i = 0; i < count; i++) {
                values[i] = values[rows[i] - first];
                nulls[i] = nulls[rows[i] - first];
            }
        }
        return present < length;
    }

    /** What the values of the last batch are ids of, if they are ids. Each id is checked. */
    public @Nullable Dictionary dictionary() {
        return Objects.requireNonNull(page).dictionary();
    }

    /** The array that the binary values of the last batch point into. */
    public byte[] bytes() {
        return bytes;
    }

    private void nextPage(int row) {
        if (pages == null) {
            pages = opener.get();
        }
        DataPage next = pages.next(pageEnd, row);
        if (next == null || next.rowsBefore() > row) {
            throw new ParquetDecodingException("Its pages hold fewer rows than their row group");
        }
        page = next;
        decoder = null;
        nextRow = next.rowsBefore();
        pageEnd = nextRow + next.entries();
        span = MAX_SPAN;
        if (next.encoding() == Encoding.DELTA_BYTE_ARRAY) {
            int repeated = PrefixDecoder.longestPrefix(next.values(), next.entries());
            span = Math.min(span, 1 + MAX_EXPANDED_BYTES / (1 + repeated));
        }
    }

    /** Decodes the next rows, with their values at the front, and counts those values. */
    private int decode(int rows, long[] values, boolean[] nulls) {
        DataPage current = Objects.requireNonNull(page);
        int present =
                current.definitionLevels().readNulls(column.definitionLevel(), nulls, rows, values);
        nextRow += rows;
        if (present == 0) {
            return 0;
        }
        if (decoder == null) {
            ColumnType type = column.type();
            decoder =
                    ValueDecoder.of(
                            current.encoding(), type.physical(), type.length(), current.values());
        }
        int done = decoder.read(values, present);
        bytes = decoder.bytes();
        if (done < present) {
            readInParts(decoder, values, done, present);
        }
        if (PageReader.isDictionary(current.encoding())) {
            Dictionary.checkIds(current.dictionary(), values, present);
        }
        return present;
    }

    /** A decoder that stops early reuses its array, so binary values are copied out of it. */
    private void readInParts(ValueDecoder from, long[] values, int decoded, int count) {
        long[] part = values.clone();
        int size = decoded;
        joined.clear();
        for (int done = 0; done < count; ) {
            for (int i = 0; i < size; i++) {
                values[done++] = column.type().isBinary() ? join(from.bytes(), part[i]) : part[i];
            }
            size = done < count ? from.read(part, count - done) : 0;
        }
        bytes = joined.array();
    }

    private long join(byte[] source, long slice) {
        int at = joined.size();
        joined.write(source, ValueDecoder.offset(slice), ValueDecoder.length(slice));
        return ValueDecoder.slice(at, ValueDecoder.length(slice));
    }

    /** It has no branch, as nulls often come at random. */
    private static void spread(long[] values, int present, boolean[] nulls, int length) {
        int from = present;
        for (int i = length - 1; i >= from; i--) {
            int isSet = nulls[i] ? 0 : 1;
            from -= isSet;
            values[i] = values[from] & -isSet;
        }
    }

    private ParquetDecodingException damaged(ParquetDecodingException cause) {
        return column.error("cannot be decoded. " + cause.getMessage());
    }
}
