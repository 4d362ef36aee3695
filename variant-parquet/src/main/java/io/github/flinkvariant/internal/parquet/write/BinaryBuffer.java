package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.shredding.ByteDictionary;
import io.github.flinkvariant.internal.shredding.ByteStrings;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Buffers BYTE_ARRAY and FIXED_LEN_BYTE_ARRAY values: as dictionary ids while that saves space. */
final class BinaryBuffer extends ValueBuffer {
    /**
     * The first page is written without a dictionary if more than this share of its bytes is
     * distinct. The codec finds so few repeats at less cost than their ids have.
     */
    private static final double FIRST_PAGE_NEW_SHARE = 0.5;

    /**
     * Later pages stop using the dictionary once a page adds more than this share of its bytes to
     * it.
     */
    private static final double LATER_PAGE_NEW_SHARE = 0.65;

    /** Null once the column has stopped using dictionary encoding. */
    private @Nullable ByteDictionary dictionary;

    /** The dictionary's entries, which are kept even then, because earlier pages refer to them. */
    private ByteStrings entries;

    /** The number of entries that closed pages refer to. */
    private int usedEntries;

    private int[] ids = {};
    private ByteStrings values = new ByteStrings();
    private int count;
    private long valueBytes;

    BinaryBuffer(Column column, PageEncoder encoder) {
        super(column, encoder);
        this.dictionary = new ByteDictionary();
        this.entries = dictionary.entries();
    }

    /** Returns the value's id, or {@link ByteDictionary#ABSENT} without a dictionary. */
    int add(byte[] bytes, int offset, int length) {
        valueBytes += length;
        if (dictionary == null) {
            values.add(bytes, offset, length);
            count++;
            return ByteDictionary.ABSENT;
        }
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, Math.max(8, count * 2));
        }
        int id = dictionary.add(bytes, offset, length);
        ids[count++] = id;
        if (usedEntries == 0 && failsTrial(count, entries.count())) {
            dropDictionary();
        }
        return id;
    }

    @Override
    int count() {
        return count;
    }

    @Override
    long pageBytes() {
        return 2L * count + (dictionary == null ? valueBytes : newEntryBytes());
    }

    @Override
    long dictionaryBytes() {
        return entries.offset(usedEntries);
    }

    @Override
    long retainedBytes() {
        return (dictionary == null ? entries.retainedBytes() : dictionary.retainedBytes())
                + values.retainedBytes()
                + (long) Integer.BYTES * ids.length;
    }

    @Override
    void collectBounds(Statistics<?> statistics) {
        ByteBounds bounds = new ByteBounds(dictionary == null ? values : entries, column.type());
        if (dictionary == null) {
            for (int i = 0; i < count; i++) {
                bounds.add(i);
            }
        } else {
            int[] present = encoder.ints(entries.count());
            Arrays.fill(present, 0, entries.count(), 0);
            for (int i = 0; i < count; i++) {
                present[ids[i]] = 1;
            }
            for (int id = 0; id < entries.count(); id++) {
                if (present[id] != 0) {
                    bounds.add(id);
                }
            }
        }
        bounds.addTo(statistics);
    }

    @Override
    void collectHashes(BloomFilterWriter filter) {
        ByteStrings unseen = dictionary == null ? values : entries;
        for (int i = dictionary == null ? 0 : usedEntries; i < unseen.count(); i++) {
            filter.addBytes(unseen.array(), unseen.offset(i), unseen.length(i));
        }
    }

    @Override
    Encoding drainTo(ByteBuilder page) {
        if (dictionary != null
                && usedEntries == 0
                && count > 0
                && newEntryBytes() > valueBytes * FIRST_PAGE_NEW_SHARE) {
            dropDictionary();
        }
        Encoding encoding =
                dictionary == null || count == 0
                        ? BinaryEncoder.write(values, column, encoder, page)
                        : writeIds(page);
        values.clear();
        count = 0;
        valueBytes = 0;
        return encoding;
    }

    @Override
    int writeDictionary(ByteBuilder page) {
        BinaryEncoder.writePlain(entries, usedEntries, column, page);
        return usedEntries;
    }

    private Encoding writeIds(ByteBuilder page) {
        encoder.writeIds(ids, count, entries.count(), page);
        boolean stalled = usedEntries > 0 && newEntryBytes() > valueBytes * LATER_PAGE_NEW_SHARE;
        usedEntries = entries.count();
        if (stalled || dictionaryBytes() > maxDictionaryBytes()) {
            dictionary = null;
            ids = new int[0];
        }
        return Encoding.RLE_DICTIONARY;
    }

    /** Gives up a dictionary that no closed page uses. */
    private void dropDictionary() {
        if (entries.count() == count) {
            // No value came twice, so the entries are the values, and need no copy.
            values = entries;
        } else {
            for (int i = 0; i < count; i++) {
                values.add(entries.array(), entries.offset(ids[i]), entries.length(ids[i]));
            }
        }
        dictionary = null;
        entries = new ByteStrings();
        ids = new int[0];
    }

    private long newEntryBytes() {
        return entries.totalLength() - dictionaryBytes();
    }
}
