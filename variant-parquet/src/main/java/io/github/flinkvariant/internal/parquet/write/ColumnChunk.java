package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.parquet.write.PageEncoder.Page;
import io.github.flinkvariant.parquet.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.internal.column.columnindex.ColumnIndexBuilder;
import org.jspecify.annotations.Nullable;

/** The finished pages of one column in one row group, with their statistics and indexes. */
final class ColumnChunk {
    private final Column column;
    private final Codec codec;
    private final List<Page> dataPages = new ArrayList<>();
    private final List<Integer> entriesByPage = new ArrayList<>();
    private final List<PageLocation> locations = new ArrayList<>();
    private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
    private final Statistics<?> statistics;
    private final ColumnIndexBuilder columnIndex;
    private final @Nullable BloomFilterWriter bloomFilter;
    private @Nullable Page dictionaryPage;

    /** False once a page has values but no bounds, as when it holds a NaN. */
    private boolean bounded = true;

    private long entries;
    private long rows;
    private long compressedBytes;
    private long uncompressedBytes;

    ColumnChunk(Column column, Codec codec) {
        this.column = column;
        this.codec = codec;
        this.statistics = Statistics.createStats(column.type());
        this.columnIndex = ColumnIndexBuilder.getBuilder(column.type(), ByteBounds.STORED_LENGTH);
        this.bloomFilter = column.bloomFilter() ? new BloomFilterWriter() : null;
    }

    void addDataPage(
            Page page, Encoding encoding, int pageEntries, int pageRows, Statistics<?> bounds) {
        dataPages.add(page);
        entriesByPage.add(pageEntries);
        locations.add(new PageLocation(0, page.bytes().length, rows));
        pagesByEncoding.merge(encoding, 1, Integer::sum);
        bounded &= bounds.hasNonNullValue() || bounds.getNumNulls() == pageEntries;
        statistics.mergeStatistics(bounds);
        columnIndex.add(bounds);
        entries += pageEntries;
        rows += pageRows;
        count(page);
    }

    /** Adds the pages of a chunk without values, which are the same for a column of any type. */
    void addNullPagesOf(ColumnChunk other) {
        for (int i = 0; i < other.dataPages.size(); i++) {
            boolean last = i + 1 == other.dataPages.size();
            long endRow = last ? other.rows : other.locations.get(i + 1).getFirst_row_index();
            int nulls = other.entriesByPage.get(i);
            Statistics<?> bounds = Statistics.createStats(column.type());
            bounds.setNumNulls(nulls);
            addDataPage(
                    other.dataPages.get(i), Encoding.PLAIN, nulls, (int) (endRow - rows), bounds);
        }
    }

    void setDictionaryPage(Page page) {
        dictionaryPage = page;
        count(page);
    }

    boolean hasSeveralPages() {
        return dataPages.size() > 1;
    }

    long compressedBytes() {
        return compressedBytes;
    }

    long retainedBytes() {
        return compressedBytes + (bloomFilter == null ? 0 : bloomFilter.retainedBytes());
    }

    Optional<BloomFilterWriter> bloomFilter() {
        return Optional.ofNullable(bloomFilter);
    }

    /** Writes the pages, and returns the footer's description of them. */
    ColumnMetaData writePages(FileOutput out) throws IOException {
        ColumnMetaData metadata = describe();
        if (dictionaryPage != null) {
            metadata.setDictionary_page_offset(out.position());
            out.write(dictionaryPage.bytes());
        }
        metadata.setData_page_offset(out.position());
        for (int i = 0; i < dataPages.size(); i++) {
            locations.get(i).setOffset(out.position());
            out.write(dataPages.get(i).bytes());
        }
        return metadata;
    }

    /** Valid once the pages are written. */
    OffsetIndex offsetIndex() {
        return new OffsetIndex(locations);
    }

    /** Null where it would only repeat the statistics of a shredded column. */
    @Nullable ColumnIndex columnIndex() {
        return bounded && (hasSeveralPages() || !column.shredded())
                ? ParquetMetadataConverter.toParquetColumnIndex(column.type(), columnIndex.build())
                : null;
    }

    private ColumnMetaData describe() {
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        List<PageEncodingStats> pageCounts = new ArrayList<>();
        if (dictionaryPage != null) {
            encodings.add(Encoding.PLAIN);
            pageCounts.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        encodings.addAll(pagesByEncoding.keySet());
        pagesByEncoding.forEach(
                (encoding, pages) ->
                        pageCounts.add(new PageEncodingStats(PageType.DATA_PAGE, encoding, pages)));
        return new ColumnMetaData()
                .setType(column.node().type().physical())
                .setEncodings(new ArrayList<>(encodings))
                // Readers need these only to see whether the dictionary holds all values.
                .setEncoding_stats(dictionaryPage == null ? null : pageCounts)
                .setPath_in_schema(column.node().names())
                .setCodec(codec.thrift())
                .setNum_values(entries)
                .setTotal_uncompressed_size(uncompressedBytes)
                .setTotal_compressed_size(compressedBytes)
                .setStatistics(footerStatistics());
    }

    private org.apache.parquet.format.Statistics footerStatistics() {
        if (bounded) {
            var stored =
                    ParquetMetadataConverter.toParquetStatistics(
                            statistics, ByteBounds.STORED_LENGTH);
            if (column.shredded()) {
                // No reader of Variants is old enough to need the deprecated copy of the bounds.
                stored.unsetMin();
                stored.unsetMax();
            }
            return stored;
        }
        var counts = new org.apache.parquet.format.Statistics();
        counts.setNull_count(statistics.getNumNulls());
        if (statistics.getNanCount() > 0) {
            counts.setNan_count(statistics.getNanCount());
        }
        return counts;
    }

    private void count(Page page) {
        compressedBytes += page.bytes().length;
        uncompressedBytes += page.uncompressedSize();
    }
}
