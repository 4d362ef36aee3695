package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.Encoding;

/** The values of a column chunk's open page, and the chunk's dictionary. */
abstract sealed class ValueBuffer permits NumberBuffer, BinaryBuffer {
    /** After this many values, dictionary encoding is abandoned if nearly all are distinct. */
    private static final int TRIAL_VALUES = 2048;

    private static final int TRIAL_DISTINCT = 2000;

    /** A few common values pass that trial, and in this many they have shown all their repeats. */
    private static final int SECOND_TRIAL_VALUES = 8192;

    private static final int SECOND_TRIAL_DISTINCT = 6800;

    /** The size limit of a dictionary, as a multiple of the page size. */
    private static final int DICTIONARY_PAGES = 2;

    final Column column;
    final PageEncoder encoder;

    ValueBuffer(Column column, PageEncoder encoder) {
        this.column = column;
        this.encoder = encoder;
    }

    /** The values in the open page. */
    abstract int count();

    /** About what the open page adds to the chunk, before compression. */
    abstract long pageBytes();

    /** The size of the dictionary that the closed pages use. */
    abstract long dictionaryBytes();

    abstract long retainedBytes();

    /** Gives the open page's least and greatest value to its statistics. */
    abstract void collectBounds(Statistics<?> statistics);

    abstract void collectHashes(BloomFilterWriter filter);

    /** Encodes the open page's values, starts the next page and returns the encoding it chose. */
    abstract Encoding drainTo(ByteBuilder page);

    /** Writes the dictionary in PLAIN, and returns its number of entries: 0 if no page uses it. */
    abstract int writeDictionary(ByteBuilder page);

    static boolean failsTrial(int values, int distinct) {
        return (values == TRIAL_VALUES && distinct > TRIAL_DISTINCT)
                || (values == SECOND_TRIAL_VALUES && distinct > SECOND_TRIAL_DISTINCT);
    }

    final long maxDictionaryBytes() {
        return (long) DICTIONARY_PAGES * encoder.pageSize();
    }
}
