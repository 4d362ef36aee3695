package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.shredding.ByteStrings;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** Encodes a page of byte strings that has no dictionary, in the way that suits them. */
final class BinaryEncoder {
    /** Below this many values, the padding of a delta block outweighs its gain. */
    private static final int MIN_DELTA_VALUES = 32;

    private static final int TRIAL_VALUES = 256;

    /** Prefixes are worth taking out from this share of the bytes. */
    private static final double MIN_PREFIX_SHARE = 0.1;

    private BinaryEncoder() {}

    static Encoding write(
            ByteStrings values, Column column, PageEncoder encoder, ByteBuilder page) {
        int count = values.count();
        if (!column.shredded() || column.isFixedLength() || count < MIN_DELTA_VALUES) {
            writePlain(values, count, column, page);
            return Encoding.PLAIN;
        }
        if (sharePrefixes(values)) {
            writeSuffixes(values, encoder, page);
            return Encoding.DELTA_BYTE_ARRAY;
        }
        int[] lengths = encoder.ints(count);
        for (int i = 0; i < count; i++) {
            lengths[i] = values.length(i);
        }
        encoder.deltas().writeInts(lengths, count, page);
        encoder.endSection();
        page.write(values.array(), 0, values.totalLength());
        return Encoding.DELTA_LENGTH_BYTE_ARRAY;
    }

    static void writePlain(ByteStrings values, int count, Column column, ByteBuilder page) {
        if (column.isFixedLength()) {
            page.write(values.array(), 0, values.offset(count));
            return;
        }
        for (int i = 0; i < count; i++) {
            page.writeInt(values.length(i));
            page.write(values.array(), values.offset(i), values.length(i));
        }
    }

    private static boolean sharePrefixes(ByteStrings values) {
        int count = Math.min(values.count(), TRIAL_VALUES);
        long shared = 0;
        for (int i = 1; i < count; i++) {
            shared += prefixLength(values, i);
        }
        return shared > values.offset(count) * MIN_PREFIX_SHARE;
    }

    private static void writeSuffixes(ByteStrings values, PageEncoder encoder, ByteBuilder page) {
        int count = values.count();
        int[] lengths = encoder.ints(count);
        lengths[0] = 0;
        for (int i = 1; i < count; i++) {
            lengths[i] = prefixLength(values, i);
        }
        encoder.deltas().writeInts(lengths, count, page);

        for (int i = 0; i < count; i++) {
            lengths[i] = values.length(i) - lengths[i];
        }
        encoder.deltas().writeInts(lengths, count, page);
        encoder.endSection();
        for (int i = 0; i < count; i++) {
            page.write(values.array(), values.offset(i + 1) - lengths[i], lengths[i]);
        }
    }

    /** The bytes that a value shares with the one before it. */
    private static int prefixLength(ByteStrings values, int index) {
        byte[] bytes = values.array();
        int start = values.offset(index);
        int mismatch =
                Arrays.mismatch(
                        bytes,
                        values.offset(index - 1),
                        start,
                        bytes,
                        start,
                        values.offset(index + 1));
        return mismatch < 0 ? values.length(index) : mismatch;
    }
}
