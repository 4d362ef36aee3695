package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.shredding.NumberDictionary;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Buffers BOOLEAN, INT32, INT64, FLOAT and DOUBLE values, each as the bits of a long. */
final class NumberBuffer extends ValueBuffer {
    private final PrimitiveTypeName type;
    private final int width;
    private long[] values = {};
    private int count;

    private NumberDictionary dictionary = new NumberDictionary();
    private boolean dictionaryOpen;

    /** The entries that closed pages refer to. */
    private int usedEntries;

    NumberBuffer(Column column, PageEncoder encoder) {
        super(column, encoder);
        this.type = column.type().getPrimitiveTypeName();
        boolean wide = type == PrimitiveTypeName.INT64 || type == PrimitiveTypeName.DOUBLE;
        this.width = wide ? Long.BYTES : Integer.BYTES;
        this.dictionaryOpen = type != PrimitiveTypeName.BOOLEAN;
    }

    void add(long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, Math.max(8, count * 2));
        }
        values[count++] = value;
    }

    @Override
    int count() {
        return count;
    }

    @Override
    long pageBytes() {
        return (long) count * width;
    }

    @Override
    long dictionaryBytes() {
        return (long) usedEntries * width;
    }

    @Override
    long retainedBytes() {
        return (long) Long.BYTES * values.length + dictionary.retainedBytes();
    }

    @Override
    void collectBounds(Statistics<?> statistics) {
        if (isFloating()) {
            collectFloatingBounds(statistics);
            return;
        }
        // With the top bit flipped, unsigned numbers compare as signed ones.
        long flip = column.isUnsigned() ? Long.MIN_VALUE : 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i] ^ flip);
            max = Math.max(max, values[i] ^ flip);
        }
        for (long bound : new long[] {min ^ flip, max ^ flip}) {
            switch (type) {
                case BOOLEAN -> statistics.updateStats(bound != 0);
                case INT32 -> statistics.updateStats((int) bound);
                default -> statistics.updateStats(bound);
            }
        }
    }

    @Override
    void collectHashes(BloomFilterWriter filter) {
        for (int i = 0; i < count; i++) {
            filter.addNumber(values[i], width);
        }
    }

    @Override
    Encoding drainTo(ByteBuilder page) {
        Encoding encoding = encode(page);
        count = 0;
        return encoding;
    }

    @Override
    int writeDictionary(ByteBuilder page) {
        writePlain(dictionary.entries(), usedEntries, page);
        return usedEntries;
    }

    private Encoding encode(ByteBuilder page) {
        if (type == PrimitiveTypeName.BOOLEAN || count == 0) {
            writeBits(page);
            return Encoding.PLAIN;
        }
        double plainBits = width * Byte.SIZE;
        boolean mayDelta = column.shredded() && !isFloating();
        double deltaBits = mayDelta ? DeltaEncoder.estimateBits(values, count) : plainBits;
        if (dictionaryOpen && tryDictionary(Math.min(plainBits, deltaBits), page)) {
            return Encoding.RLE_DICTIONARY;
        }
        if (deltaBits >= plainBits) {
            writePlain(values, count, page);
            return Encoding.PLAIN;
        }
        if (width == Long.BYTES) {
            encoder.deltas().writeLongs(values, count, page);
        } else {
            int[] ints = encoder.ints(count);
            for (int i = 0; i < count; i++) {
                ints[i] = (int) values[i];
            }
            encoder.deltas().writeInts(ints, count, page);
        }
        return Encoding.DELTA_BINARY_PACKED;
    }

    /** Writes dictionary ids if those and the new entries beat the given bits for each value. */
    private boolean tryDictionary(double otherBits, ByteBuilder page) {
        int[] ids = encoder.ints(count);
        for (int i = 0; i < count && dictionaryOpen; i++) {
            ids[i] = dictionary.add(values[i]);
            dictionaryOpen = usedEntries > 0 || !failsTrial(i + 1, dictionary.count());
        }
        int entries = dictionary.count();
        // Ids compress further where some values are common, and packed deltas do not.
        double idBits = Math.max(0, BytesUtils.getWidthFromMaxInt(entries - 1) - 2);
        double bits = idBits + (entries - usedEntries) * Math.max(otherBits, 16) / count;
        dictionaryOpen &=
                (bits < otherBits || entries == 1) && (long) entries * width < maxDictionaryBytes();
        if (dictionaryOpen) {
            usedEntries = entries;
            encoder.writeIds(ids, count, entries, page);
        } else if (usedEntries == 0) {
            dictionary = new NumberDictionary();
        }
        return dictionaryOpen;
    }

    private void writePlain(long[] numbers, int length, ByteBuilder page) {
        for (int i = 0; i < length; i++) {
            if (width == Long.BYTES) {
                page.writeLong(numbers[i]);
            } else {
                page.writeInt((int) numbers[i]);
            }
        }
    }

    private void writeBits(ByteBuilder page) {
        for (int start = 0; start < count; start += Byte.SIZE) {
            int bits = 0;
            for (int i = start; i < Math.min(count, start + Byte.SIZE); i++) {
                bits |= (int) values[i] << (i - start);
            }
            page.write(bits);
        }
    }

    /** A page with a NaN has no bounds. A zero bound covers both zeros, as the format asks. */
    private void collectFloatingBounds(Statistics<?> statistics) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double value =
                    width == Long.BYTES
                            ? Double.longBitsToDouble(values[i])
                            : Float.intBitsToFloat((int) values[i]);
            min = Math.min(min, value);
            max = Math.max(max, value);
            if (Double.isNaN(value)) {
                statistics.incrementNanCount();
            }
        }
        if (Double.isNaN(min)) {
            return;
        }
        for (double bound : new double[] {min == 0 ? -0.0 : min, max == 0 ? 0.0 : max}) {
            if (width == Long.BYTES) {
                statistics.updateStats(bound);
            } else {
                statistics.updateStats((float) bound);
            }
        }
    }

    private boolean isFloating() {
        return type == PrimitiveTypeName.FLOAT || type == PrimitiveTypeName.DOUBLE;
    }
}
