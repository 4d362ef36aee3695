package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.parquet.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Turns one page at a time into its stored form. All files of a thread share its buffers. */
final class PageEncoder {
    /** Buffers are outside the memory budget, so one that outgrows this many pages is not kept. */
    private static final int RETAINED_PAGES = 2;

    /** A shorter section gains less from tables of its own than they take. */
    private static final int MIN_SECTION_BYTES = 128;

    private static final int TRIAL_IDS = 4096;

    private final WriterSettings settings;
    private final HybridEncoder hybrid = new HybridEncoder();
    private final DeltaEncoder deltas;
    private final ByteBuilder body = new ByteBuilder();
    private final ByteBuilder compressed = new ByteBuilder();
    private final ByteBuilder header = new ByteBuilder();
    private final CRC32 checksum = new CRC32();
    private final List<Integer> sectionEnds = new ArrayList<>();
    private int[] ints = {};

    /** A page with its header, and the size of both before compression. */
    record Page(byte[] bytes, int uncompressedSize) {}

    PageEncoder(WriterSettings settings) {
        this.settings = settings;
        this.deltas = new DeltaEncoder(codesEntropy());
    }

    int pageSize() {
        return settings.pageSize();
    }

    Codec codec() {
        return settings.codec();
    }

    ValueCompression newCompression() {
        return new ValueCompression(settings);
    }

    HybridEncoder hybrid() {
        return hybrid;
    }

    DeltaEncoder deltas() {
        return deltas;
    }

    /** Scratch space of at least this length. */
    int[] ints(int length) {
        if (ints.length < length) {
            ints = new int[Math.max(length, ints.length * 2)];
        }
        return ints;
    }

    /** The empty body of the next page. */
    ByteBuilder beginPage() {
        body.clear();
        sectionEnds.clear();
        return body;
    }

    /**
     * Notes that bytes of another kind follow, as text follows lengths. With zstd each section is a
     * frame, so that it gets its own entropy tables.
     */
    void endSection() {
        if (settings.codec() == Codec.ZSTD) {
            sectionEnds.add(body.size());
        }
    }

    void writeIds(int[] ids, int count, int entries, ByteBuilder page) {
        int width = Math.max(1, BytesUtils.getWidthFromMaxInt(entries - 1));
        if (codesEntropy() && width <= Short.SIZE && gainsByAlignment(ids, count, width, page)) {
            width = BitPacker.alignedWidth(width);
        }
        writeIds(ids, 0, count, width, page);
    }

    /**
     * A codec finds repeats and common ids only where they are aligned to bytes. The second byte of
     * a wide id blurs the statistics of the first, which may cost more than that gains, so it is
     * tried.
     */
    private boolean gainsByAlignment(int[] ids, int count, int width, ByteBuilder page) {
        if (width <= Byte.SIZE || width == Short.SIZE) {
            return true;
        }
        int tried = Math.min(count, TRIAL_IDS);
        int start = page.size();
        writeIds(ids, count - tried, count, Short.SIZE, page);
        settings.codec().compress(page.array(), start, page.size() - start, 1, compressed);
        boolean gains = compressed.size() < tried * width / Byte.SIZE;
        compressed.clear();
        page.truncate(start);
        return gains;
    }

    private void writeIds(int[] ids, int from, int to, int width, ByteBuilder page) {
        page.write(width);
        hybrid.begin(width, page);
        hybrid.addAll(ids, from, to);
        hybrid.finish();
    }

    /** Whether the codec gives common bytes shorter codes, beside finding repeats. */
    private boolean codesEntropy() {
        return settings.codec() == Codec.ZSTD || settings.codec() == Codec.GZIP;
    }

    /** Compresses the body, and completes the header with its sizes and checksum. */
    Page finishPage(PageHeader pageHeader, ValueCompression values) throws IOException {
        int bodySize = body.size();
        int start = 0;
        for (int end : sectionEnds) {
            if (Math.min(end - start, bodySize - end) >= MIN_SECTION_BYTES) {
                compress(start, end);
                start = end;
            }
        }
        values.compress(body.array(), start, bodySize - start, compressed);
        recycle(body);
        checksum.reset();
        checksum.update(compressed.array(), 0, compressed.size());
        pageHeader
                .setUncompressed_page_size(bodySize)
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        header.clear();
        Util.writePageHeader(pageHeader, header);

        byte[] bytes = Arrays.copyOf(header.array(), header.size() + compressed.size());
        System.arraycopy(compressed.array(), 0, bytes, header.size(), compressed.size());
        recycle(compressed);
        return new Page(bytes, header.size() + bodySize);
    }

    private void compress(int start, int end) {
        settings.codec()
                .compress(
                        body.array(), start, end - start, settings.compressionLevel(), compressed);
    }

    private void recycle(ByteBuilder buffer) {
        if (buffer.retainedBytes() > (long) RETAINED_PAGES * pageSize()) {
            buffer.release();
        } else {
            buffer.clear();
        }
    }
}
