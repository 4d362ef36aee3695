package io.github.flinkvariant.internal.parquet.scan;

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
            for (int i = 0; i < count; i++) {
                codes[i] = codeOf(vector, i);
            }
            return;
        }
        if (entries != dictionary) {
            dictionary = entries;
            codesById = new int[entries.capacity() + 1];
            Arrays.fill(codesById, UNKNOWN);
        }
        int[] known = codesById;
        for (int i = 0; i < count; i++) {
            int slot = vector.ids[i] - Vector.NO_ID;
            int code = known[slot];
            if (code == UNKNOWN) {
                code = codeOf(vector, i);
                known[slot] = slot == 0 ? UNKNOWN : code;
            }
            codes[i] = code;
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

    private int codeOf(Vector vector, int index) {
        if (vector.isNull(index)) {
            return NULL;
        }
        if (!binary) {
            return 1 + numbers.add(rounding.apply(vector.value(index)));
        }
        byte[] bytes = vector.bytes(index);
        int offset = vector.offset(index);
        return 1 + strings.add(bytes, offset, rounding.apply(bytes, offset, vector.length(index)));
    }
}
