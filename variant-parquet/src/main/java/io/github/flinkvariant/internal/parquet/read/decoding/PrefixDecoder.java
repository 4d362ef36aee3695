package io.github.flinkvariant.internal.parquet.read.decoding;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.ParquetDecodingException;

/** Decodes DELTA_BYTE_ARRAY, where each value starts with some bytes of the one before. */
public final class PrefixDecoder implements ValueDecoder {
    /**
     * Shared prefixes let a small page stand for very many bytes, so a batch of more ends early.
     */
    private static final int MAX_MEAN_BYTES = 64;

    private static final int LENGTHS_AT_ONCE = 256;

    private final DeltaDecoder prefixDecoder;
    private final DeltaLengthDecoder suffixDecoder;
    private final int width;
    private final ByteBuilder values = new ByteBuilder();
    private long[] prefixes = {};
    private long[] suffixes = {};
    private int next;
    private int end;
    private long previous;

    /** The width is that of every value, or 0 where they vary. */
    PrefixDecoder(PageInput in, int width) {
        this.prefixDecoder = DeltaDecoder.ofLengths(in);
        this.suffixDecoder = new DeltaLengthDecoder(in);
        this.width = width;
    }

    /** The longest prefix that any of a page's first values repeats. It consumes nothing. */
    public static int longestPrefix(PageInput page, int values) {
        if (page.remaining() == 0) {
            return 0;
        }
        DeltaDecoder prefixes = new DeltaDecoder(page.duplicate(), Type.INT32);
        long[] lengths = new long[LENGTHS_AT_ONCE];
        int longest = 0;
        for (long left = Math.min(values, prefixes.remaining()); left > 0; left -= lengths.length) {
            int count = prefixes.read(lengths, (int) Math.min(left, lengths.length));
            for (int i = 0; i < count; i++) {
                longest = Math.max(longest, (int) lengths[i]);
            }
        }
        return Math.min(longest, page.remaining());
    }

    @Override
    public int read(long[] out, int count) {
        if (next == end) {
            if (prefixes.length < count) {
                prefixes = new long[out.length];
                suffixes = new long[out.length];
            }
            prefixDecoder.read(prefixes, count);
            suffixDecoder.read(suffixes, count);
            next = 0;
            end = count;
        }
        values.clear(); // The previous value stays in the array, from where its prefix is copied.
        int done = 0;
        while (done < count && next < end && values.size() < MAX_MEAN_BYTES * out.length) {
            previous = append(prefixes[next], suffixes[next]);
            out[done++] = previous;
            next++;
        }
        return done;
    }

    @Override
    public byte[] bytes() {
        return values.array();
    }

    private long append(long prefix, long suffix) {
        int length = (int) prefix + ValueDecoder.length(suffix);
        if (prefix < 0
                || prefix > ValueDecoder.length(previous)
                || (width > 0 && length != width)) {
            throw new ParquetDecodingException("A value's shared prefix has an impossible length");
        }
        int at = values.size();
        values.write(values.array(), ValueDecoder.offset(previous), (int) prefix);
        values.write(
                suffixDecoder.bytes(), ValueDecoder.offset(suffix), ValueDecoder.length(suffix));
        return ValueDecoder.slice(at, length);
    }
}
