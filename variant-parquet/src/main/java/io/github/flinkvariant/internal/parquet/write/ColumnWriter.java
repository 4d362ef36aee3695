package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.shredding.ColumnSink;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Buffers the levels and values of one column chunk, and cuts them into pages. */
final class ColumnWriter implements ColumnSink {
    /** A page ends at about this many rows, so that filters can skip finely... */
    private static final int PAGE_ROWS = 20_000;

    /** ...or twice as many for strings, whose repeats a codec finds only within a page... */
    private static final int BINARY_PAGE_ROWS = 2 * PAGE_ROWS;

    /** ...unless it is so small that its header and index entries would weigh on it. */
    private static final int MIN_PAGE_BYTES = 16 << 10;

    private static final int MAX_PAGE_ENTRIES = 1 << 22;

    /** About what the objects of an empty writer take. */
    private static final int OWN_BYTES = 1024;

    private final Column column;
    private final int maxDefinition;
    private final PageEncoder encoder;
    private final LevelBuffer levels = new LevelBuffer();
    private final ValueBuffer values;
    private final ColumnChunk chunk;
    private final ValueCompression compression;
    private long closedInputBytes;

    /** The column whose nulls stand for this one's, as long as it has no value. */
    private @Nullable ColumnWriter shared;

    ColumnWriter(Column column, PageEncoder encoder) {
        this.column = column;
        this.maxDefinition = column.node().definitionLevel();
        this.encoder = encoder;
        this.values =
                column.isBinary()
                        ? new BinaryBuffer(column, encoder)
                        : new NumberBuffer(column, encoder);
        this.compression = encoder.newCompression();
        this.chunk = new ColumnChunk(column, encoder.codec());
    }

    SchemaNode node() {
        return column.node();
    }

    @Override
    public void writeNulls(int repetitionLevel, int definitionLevel, int count) {
        levels.add(repetitionLevel, definitionLevel, count);
    }

    @Override
    public void writeNumber(int repetitionLevel, long value) {
        levels.add(repetitionLevel, maxDefinition, 1);
        ((NumberBuffer) values).add(value);
    }

    @Override
    public int writeBytes(int repetitionLevel, byte[] bytes, int offset, int length) {
        levels.add(repetitionLevel, maxDefinition, 1);
        return ((BinaryBuffer) values).add(bytes, offset, length);
    }

    @Override
    public void share(ColumnSink spare) {
        shared = (ColumnWriter) spare;
    }

    @Override
    public void stopSharing() {
        ColumnWriter spare = Objects.requireNonNull(shared);
        chunk.addNullPagesOf(spare.chunk);
        levels.copyFrom(spare.levels);
        closedInputBytes = spare.closedInputBytes;
        shared = null;
    }

    void measure(BufferSizes sizes) {
        ColumnWriter source = shared == null ? this : shared;
        sizes.open += source.openBytes();
        sizes.closedInput += source.closedInputBytes;
        // A dictionary is compressed last, and its distinct values rarely shrink by more than half.
        sizes.closed += source.chunk.compressedBytes() + values.dictionaryBytes() / 2;
        sizes.retained += retainedBytes();
    }

    long retainedBytes() {
        return OWN_BYTES + levels.retainedBytes() + values.retainedBytes() + chunk.retainedBytes();
    }

    /** Closes the page if it is full. Call this only between rows. */
    void closeFullPage() throws IOException {
        long bytes = openBytes();
        int fullRows = column.isBinary() ? BINARY_PAGE_ROWS : PAGE_ROWS;
        if (bytes >= encoder.pageSize()
                || (levels.rows() >= fullRows && bytes >= MIN_PAGE_BYTES)
                || levels.entries() >= MAX_PAGE_ENTRIES) {
            closePage();
        }
    }

    /** Closes the page unless it is empty. Call this only between rows. */
    void closePage() throws IOException {
        int entries = levels.entries();
        int rows = levels.rows();
        if (entries == 0) {
            return;
        }
        closedInputBytes += openBytes();
        Statistics<?> statistics = Statistics.createStats(column.type());
        statistics.setNumNulls(entries - values.count());
        if (values.count() > 0 && column.hasBounds()) {
            values.collectBounds(statistics);
        }
        chunk.bloomFilter().ifPresent(values::collectHashes);

        ByteBuilder body = encoder.beginPage();
        levels.drainTo(body, column.node().repetitionLevel(), maxDefinition, encoder.hybrid());
        if (column.shredded()) {
            encoder.endSection();
        }
        Encoding encoding = values.drainTo(body);
        PageHeader header =
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(
                                new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        chunk.addDataPage(
                encoder.finishPage(header, compression), encoding, entries, rows, statistics);
    }

    ColumnChunk finish() throws IOException {
        if (shared != null) {
            shared.closePage();
            stopSharing();
        }
        closePage();
        int entries = values.writeDictionary(encoder.beginPage());
        if (entries > 0) {
            PageHeader header =
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(
                                    new DictionaryPageHeader(entries, Encoding.PLAIN));
            chunk.setDictionaryPage(encoder.finishPage(header, encoder.newCompression()));
        }
        return chunk;
    }

    private long openBytes() {
        return levels.encodedBytes() + values.pageBytes();
    }
}
