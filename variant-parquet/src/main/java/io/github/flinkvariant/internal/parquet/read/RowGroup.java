package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.ByteArrayInputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * One row group of an open file, and what it says about its columns. Failures are unchecked; {@link
 * ParquetFile#explain} names the file.
 */
public final class RowGroup {
    private static final int MAX_BLOOM_HEADER_BYTES = 64;

    private final FileBytes file;
    private final List<SchemaNode> columns;
    private final List<ColumnChunk> chunks;
    private final BitSet checkedChunks = new BitSet();
    private final int index;
    private final long firstRow;
    private final int rowCount;

    RowGroup(
            FileBytes file,
            List<SchemaNode> columns,
            org.apache.parquet.format.RowGroup group,
            int index,
            long firstRow) {
        this.file = file;
        this.columns = columns;
        this.chunks = group.columns;
        this.index = index;
        this.firstRow = firstRow;
        this.rowCount = (int) group.num_rows;
        if (group.num_rows < 0
                || group.num_rows >= Integer.MAX_VALUE
                || chunks.size() != columns.size()) {
            throw new ParquetDecodingException(
                    "The file is damaged: row group "
                            + index
                            + " claims "
                            + group.num_rows
                            + " rows in "
                            + chunks.size()
                            + " columns");
        }
    }

    /** The number of the file's rows before this group. */
    public long firstRow() {
        return firstRow;
    }

    public int rowCount() {
        return rowCount;
    }

    /** A new set of all the group's rows. */
    public BitSet allRows() {
        BitSet rows = new BitSet();
        rows.set(0, rowCount);
        return rows;
    }

    /** A column's sizes, encodings and statistics. */
    public ColumnMetaData chunk(int column) {
        ColumnChunk chunk = chunks.get(column);
        if (!checkedChunks.get(column)) {
            checkChunk(chunk, columns.get(column));
            file.check(rangeOf(chunk.meta_data).start(), chunk.meta_data.total_compressed_size);
            checkedChunks.set(column);
        }
        return chunk.meta_data;
    }

    /** False if the statistics show that the column holds only nulls. */
    public boolean hasValues(int column) {
        ColumnMetaData chunk = chunk(column);
        Statistics statistics = chunk.statistics;
        return statistics == null
                || !statistics.isSetNull_count()
                || statistics.null_count != chunk.num_values;
    }

    public @Nullable ColumnIndex columnIndex(int column) {
        ColumnChunk chunk = chunks.get(column);
        if (chunk.column_index_length <= 0) {
            return null;
        }
        file.keepFrom(chunk.column_index_offset);
        return Thrift.read(
                new ColumnIndex(), stream(chunk.column_index_offset, chunk.column_index_length));
    }

    /** The column's pages, which are checked to ascend in offset and in rows from row 0. */
    public @Nullable OffsetIndex offsetIndex(int column) {
        return offsetIndexes(List.of(column)).get(column);
    }

    public @Nullable BloomFilter bloomFilter(int column) {
        long offset = chunk(column).bloom_filter_offset;
        if (offset <= 0) {
            return null;
        }
        int limit = (int) Math.min(MAX_BLOOM_HEADER_BYTES, file.length() - offset);
        ByteArrayInputStream in = stream(offset, limit);
        BloomFilterHeader header = Thrift.read(new BloomFilterHeader(), in);
        boolean known =
                header.algorithm.isSetBLOCK()
                        && header.hash.isSetXXHASH()
                        && header.compression.isSetUNCOMPRESSED();
        return known && header.numBytes >= BlockSplitBloomFilter.LOWER_BOUND_BYTES
                ? new BlockSplitBloomFilter(
                        file.read(offset + limit - in.available(), header.numBytes))
                : null;
    }

    /** All values of the column, if the footer shows that every page uses the dictionary. */
    public @Nullable Dictionary dictionary(int column) {
        ColumnMetaData chunk = chunk(column);
        FetchPlan.Range range =
                new FetchPlan.Range(byteRange(column).start(), chunk.data_page_offset);
        if (range.start() >= range.end()
                || !chunk.isSetEncoding_stats()
                || !chunk.encoding_stats.stream().allMatch(RowGroup::usesDictionary)) {
            return null;
        }
        BlockStream in = FetchPlan.open(file, range);
        return new PageReader(columns.get(column), chunk, in, null).readDictionary();
    }

    /** A cursor that can visit the given rows, and fetches only their pages where it can. */
    public LeafColumn openColumn(int column, BitSet rows) {
        return new RowGroupScan(this, rows).open(column);
    }

    FileBytes file() {
        return file;
    }

    SchemaNode column(int column) {
        return columns.get(column);
    }

    FetchPlan.Range byteRange(int column) {
        return rangeOf(chunk(column));
    }

    private static FetchPlan.Range rangeOf(ColumnMetaData chunk) {
        long dictionary = chunk.dictionary_page_offset;
        long data = chunk.data_page_offset;
        long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        return new FetchPlan.Range(start, start + chunk.total_compressed_size);
    }

    /** The offset that decides which split reads this group. It lies within the file. */
    long midpoint() {
        long size =
                IntStream.range(0, chunks.size())
                        .mapToLong(i -> chunk(i).total_compressed_size)
                        .sum();
        long start = chunks.isEmpty() ? 0 : byteRange(0).start();
        return Math.max(0, Math.min(start + size / 2, file.length() - 1));
    }

    /** The offset indexes of those columns that have one, fetched together. */
    Map<Integer, OffsetIndex> offsetIndexes(List<Integer> wanted) {
        FetchPlan plan = new FetchPlan(file);
        Map<Integer, BlockStream> streams = new TreeMap<>();
        for (int column : wanted) {
            ColumnChunk chunk = chunks.get(column);
            if (chunk.offset_index_length > 0) {
                long start = chunk.offset_index_offset;
                FetchPlan.Range range =
                        new FetchPlan.Range(start, start + chunk.offset_index_length);
                streams.put(column, plan.add(range, List.of(range)));
                file.keepFrom(start);
            }
        }
        plan.complete();
        Map<Integer, OffsetIndex> indexes = new HashMap<>();
        streams.forEach(
                (column, in) ->
                        indexes.put(column, checked(column, Thrift.read(new OffsetIndex(), in))));
        return indexes;
    }

    private OffsetIndex checked(int column, OffsetIndex offsets) {
        FetchPlan.Range range = byteRange(column);
        List<PageLocation> pages = offsets.page_locations;
        boolean valid = pages.isEmpty() ? rowCount == 0 : pages.get(0).first_row_index == 0;
        long offset = range.start();
        long row = 0;
        for (PageLocation page : pages) {
            valid &=
                    page.offset >= offset
                            && page.offset < range.end()
                            && page.compressed_page_size > 0;
            valid &= page.first_row_index >= row && page.first_row_index <= rowCount;
            offset = page.offset + page.compressed_page_size;
            row = page.first_row_index;
        }
        if (!valid || offset > range.end()) {
            throw columns.get(column).error("has a damaged offset index");
        }
        return offsets;
    }

    private void checkChunk(ColumnChunk chunk, SchemaNode column) {
        ColumnMetaData metadata = chunk.meta_data;
        if (metadata == null || (chunk.isSetFile_path() && !chunk.file_path.isEmpty())) {
            throw column.error("is not stored in this file");
        }
        boolean countFits =
                column.repetitionLevel() == 0
                        ? metadata.num_values == rowCount
                        : metadata.num_values >= rowCount;
        if (!countFits || metadata.type != column.type().physical()) {
            throw column.error("is damaged: its type or length is not that of row group " + index);
        }
    }

    private ByteArrayInputStream stream(long offset, int length) {
        return new ByteArrayInputStream(file.read(offset, length));
    }

    private static boolean usesDictionary(PageEncodingStats pages) {
        return pages.page_type == PageType.DICTIONARY_PAGE
                || pages.count == 0
                || PageReader.isDictionary(pages.encoding);
    }
}
