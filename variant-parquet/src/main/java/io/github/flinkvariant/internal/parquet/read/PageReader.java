package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.read.decoding.HybridDecoder;
import io.github.flinkvariant.internal.parquet.read.decoding.PageInput;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column chunk: skips, verifies and decompresses them. */
final class PageReader {
    /** A page that an offset index locates, and the rows that it holds. */
    record Located(long offset, int firstRow, int endRow) {}

    /** The pages to read, and where the dictionary ends and the first of all pages starts. */
    record Selection(long firstPageOffset, Deque<Located> pages) {}

    private final SchemaNode column;
    private final PageCodec codec;
    private final BlockStream in;
    private final @Nullable Selection selection;
    private final ByteBuilder buffer = new ByteBuilder();
    private long entriesLeft;
    private @Nullable Dictionary dictionary;

    /** Without a selection, all pages are read. */
    PageReader(
            SchemaNode column,
            ColumnMetaData chunk,
            BlockStream in,
            @Nullable Selection selection) {
        this.column = column;
        this.codec = PageCodec.of(chunk.codec);
        this.in = in;
        this.selection = selection;
        this.entriesLeft = chunk.num_values;
    }

    static boolean isDictionary(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    /**
     * The next page that may hold {@code row} or a later one, or null at the end. The pages read so
     * far have started {@code rowsBefore} rows.
     */
    @Nullable DataPage next(int rowsBefore, int row) {
        int firstRow = rowsBefore;
        if (selection != null) {
            Located page = selection.pages.poll();
            while (page != null && page.endRow <= row) {
                page = selection.pages.poll();
            }
            if (page == null) {
                return null;
            }
            if (in.position() < selection.firstPageOffset) {
                dictionary = readDictionary();
            }
            in.seek(page.offset);
            firstRow = page.firstRow;
        }
        while (entriesLeft > 0) {
            PageHeader header = Thrift.read(new PageHeader(), in);
            if (header.type == PageType.DICTIONARY_PAGE) {
                dictionary = decodeDictionary(header);
                continue;
            }
            int entries = entries(header);
            entriesLeft -= entries;
            boolean passed = column.repetitionLevel() == 0 && entries <= row - firstRow;
            if (entries > 0 && !passed) {
                return header.type == PageType.DATA_PAGE
                        ? version1(header, firstRow)
                        : version2(header, firstRow);
            }
            in.seek(in.position() + header.compressed_page_size);
            firstRow += entries;
        }
        return null;
    }

    /** Reads the page at the start of the chunk, and returns null unless it is a dictionary. */
    @Nullable Dictionary readDictionary() {
        PageHeader header = Thrift.read(new PageHeader(), in);
        return header.type == PageType.DICTIONARY_PAGE ? decodeDictionary(header) : null;
    }

    private Dictionary decodeDictionary(PageHeader header) {
        if (dictionary != null || !header.isSetDictionary_page_header()) {
            throw invalidHeader();
        }
        ByteBuilder bytes = new ByteBuilder();
        decompress(header, 0, codec, bytes);
        return new Dictionary(
                column.type(),
                bytes.array(),
                bytes.size(),
                header.dictionary_page_header.num_values);
    }

    private int entries(PageHeader header) {
        int entries = header.type == PageType.INDEX_PAGE ? 0 : -1;
        if (header.type == PageType.DATA_PAGE && header.isSetData_page_header()) {
            entries = header.data_page_header.num_values;
        } else if (header.type == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
            entries = header.data_page_header_v2.num_values;
        }
        if (entries < 0 || entries > entriesLeft) {
            throw invalidHeader();
        }
        return entries;
    }

    private DataPage version1(PageHeader header, int firstRow) {
        DataPageHeader page = header.data_page_header;
        PageInput bytes = decompress(header, 0, codec, buffer);
        int entries = page.num_values;
        HybridDecoder repetitions =
                levels(bytes, page.repetition_level_encoding, column.repetitionLevel(), entries);
        HybridDecoder definitions =
                levels(bytes, page.definition_level_encoding, column.definitionLevel(), entries);
        return new DataPage(
                firstRow,
                entries,
                repetitions,
                definitions,
                page.encoding,
                bytes,
                dictionaryFor(page.encoding));
    }

    private DataPage version2(PageHeader header, int firstRow) {
        DataPageHeaderV2 page = header.data_page_header_v2;
        int levelBytes = page.repetition_levels_byte_length + page.definition_levels_byte_length;
        PageInput bytes =
                decompress(header, levelBytes, page.is_compressed ? codec : PageCodec.NONE, buffer);
        return new DataPage(
                firstRow,
                page.num_values,
                new HybridDecoder(
                        bytes.split(page.repetition_levels_byte_length),
                        BytesUtils.getWidthFromMaxInt(column.repetitionLevel())),
                new HybridDecoder(
                        bytes.split(page.definition_levels_byte_length),
                        BytesUtils.getWidthFromMaxInt(column.definitionLevel())),
                page.encoding,
                bytes,
                dictionaryFor(page.encoding));
    }

    private @Nullable Dictionary dictionaryFor(Encoding encoding) {
        return isDictionary(encoding) ? dictionary : null;
    }

    /** Reads a page whose first {@code plainBytes} are not compressed. */
    private PageInput decompress(
            PageHeader header, int plainBytes, PageCodec method, ByteBuilder out) {
        ByteBuffer stored = in.take(header.compressed_page_size);
        int start = stored.arrayOffset() + stored.position();
        byte[] bytes = stored.array();
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes, start, stored.remaining());
            if ((int) checksum.getValue() != header.crc) {
                throw new ParquetDecodingException("A page does not match its checksum");
            }
        }
        if (plainBytes < 0
                || plainBytes > Math.min(stored.remaining(), header.uncompressed_page_size)) {
            throw invalidHeader();
        }
        out.clear();
        out.write(bytes, start, plainBytes);
        int size = header.uncompressed_page_size - plainBytes;
        if (size > 0) {
            method.decompress(
                    bytes, start + plainBytes, stored.remaining() - plainBytes, size, out);
        }
        return new PageInput(out.array(), 0, out.size());
    }

    private static HybridDecoder levels(
            PageInput page, Encoding encoding, int maxLevel, int entries) {
        if (maxLevel == 0) {
            return new HybridDecoder(page, 0);
        }
        return switch (encoding) {
            case RLE ->
                    new HybridDecoder(
                            page.splitPrefixed(), BytesUtils.getWidthFromMaxInt(maxLevel));
            case BIT_PACKED ->
                    HybridDecoder.ofLegacyBits(
                            page, BytesUtils.getWidthFromMaxInt(maxLevel), entries);
            default -> throw invalidHeader();
        };
    }

    private static ParquetDecodingException invalidHeader() {
        return new ParquetDecodingException("A page's header is invalid");
    }
}
