package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import io.github.flinkvariant.internal.shredding.ByteDictionary;
import io.github.flinkvariant.internal.shredding.ByteStrings;
import io.github.flinkvariant.internal.shredding.NumberDictionary;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of one key from 1. Null is 0. */
final class KeyCodes {
    private static final int NULL = 0;
    private static final int UNKNOWN = -1;

    private final boolean binary;
    private final ScanOutput.Rounding rounding;
    private final NumberDictionary numbers = new NumberDictionary();
    private final ByteDictionary strings = new ByteDictionary();

    /** The indexes of the entries to look up, their numbers or lengths, and their hashes. */
    private final int[] pending = new int[FlatColumn.MAX_SPAN];

    private final long[] rounded = new long[FlatColumn.MAX_SPAN];
    private final int[] hashes = new int[FlatColumn.MAX_SPAN];
    private @Nullable Vector dictionary;

    /** By dictionary id, after a slot for entries without one, which stays unknown. */
    private int[] codesById = {};

    KeyCodes(Vector.Form form, ScanOutput.Rounding rounding) {
        this.binary = form == Vector.Form.BINARY;
        this.rounding = rounding;
    }

    /** One more than the highest code. */
    int size() {
        return 1 + numbers.count() + strings.entries().count();
    }

    void encode(Vector vector, int count, int[] codes) {
        Vector entries = vector.dictionary();
        if (entries == null) {
            int size = 0;
            for (int i = 0; i < count; i++) {
                codes[i] = NULL;
                pending[size] = i;
                size += vector.nulls[i] ? 0 : 1;
            }
            encodePending(vector, size, codes);
            return;
        }
        if (entries != dictionary) {
            dictionary = entries;
            codesById = new int[entries.capacity() + 1];
            Arrays.fill(codesById, UNKNOWN);
        }
        int[] known = codesById;
        int[] ids = vector.ids;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            codes[i] = known[ids[i] - Vector.NO_ID];
            signs |= codes[i];
        }
        if (signs < 0) {
            encodeUnknown(vector, count, codes);
        }
    }

    void decode(int code, Vector out, int index) {
        if (code == NULL) {
            out.setNull(index);
        } else if (binary) {
            ByteStrings entries = strings.entries();
            out.set(index, entries.array(), entries.offset(code - 1), entries.length(code - 1));
        } else {
            out.set(index, numbers.entries()[code - 1]);
        }
    }

    long retainedBytes() {
        return numbers.retainedBytes() + strings.retainedBytes();
    }

    /**
     * Encodes the entries without an id, and the first with each new id, which others then copy.
     */
    private void encodeUnknown(Vector vector, int count, int[] codes) {
        int[] known = codesById;
        int size = 0;
        for (int i = 0; i < count; i++) {
            int slot = vector.ids[i] - Vector.NO_ID;
            if (known[slot] == UNKNOWN) {
                known[slot] = slot == 0 ? UNKNOWN : NULL;
                codes[i] = NULL;
                pending[size] = i;
                size += vector.nulls[i] ? 0 : 1;
            }
        }
        encodePending(vector, size, codes);
        for (int i = 0; i < size; i++) {
            known[vector.ids[pending[i]] - Vector.NO_ID] = codes[pending[i]];
        }
        known[0] = UNKNOWN;
        for (int i = 0; i < count; i++) {
            if (codes[i] == UNKNOWN) {
                codes[i] = known[vector.ids[i] - Vector.NO_ID];
            }
        }
    }

    private void encodePending(Vector vector, int size, int[] codes) {
        if (!binary) {
            for (int i = 0; i < size; i++) {
                rounded[i] = rounding.apply(vector.values[pending[i]]);
            }
            numbers.prefetch(rounded, size);
            for (int i = 0; i < size; i++) {
                codes[pending[i]] = 1 + numbers.add(rounded[i]);
            }
            return;
        }
        for (int i = 0; i < size; i++) {
            byte[] bytes = vector.bytes(pending[i]);
            int offset = vector.offset(pending[i]);
            int length = rounding.apply(bytes, offset, vector.length(pending[i]));
            rounded[i] = length;
            hashes[i] = Bytes.hash(bytes, offset, length);
        }
        strings.prefetch(hashes, size);
        for (int i = 0; i < size; i++) {
            int index = pending[i];
            codes[index] =
                    1
                            + strings.add(
                                    hashes[i],
                                    vector.bytes(index),
                                    vector.offset(index),
                                    (int) rounded[i]);
        }
    }
}
