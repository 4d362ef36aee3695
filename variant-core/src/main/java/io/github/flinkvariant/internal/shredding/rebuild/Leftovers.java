package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.encoding.KeyOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends the fields of an object's {@code value}, each in its place among the shredded ones. */
final class Leftovers {
    /** The place of a field that is not there. */
    static final int NONE = Integer.MAX_VALUE;

    private final byte[][] shreddedKeys;
    private final PathTree paths;
    private final VariantSink out;
    private @Nullable VariantBuilder sorter;
    private @Nullable VariantObject object;
    private int next;

    /** The shredded keys are in UTF-8 order. */
    Leftovers(byte[][] shreddedKeys, PathTree paths, VariantSink out) {
        this.shreddedKeys = shreddedKeys;
        this.paths = paths;
        this.out = out;
    }

    /**
     * Starts an object, and returns the place of its first field: the number of shredded keys
     * before it.
     */
    int start(VariantValue value) {
        VariantObject fields = value.asObject();
        if (!isInKeyOrder(fields)) {
            if (sorter == null) {
                sorter = new VariantBuilder();
            }
            fields = sorter.canonicalize(value).root().asObject();
        }
        object = fields;
        next = 0;
        return findNext(fields, 0);
    }

    /** Appends the field that is due at a place, and returns the place of the next. */
    int append(int place) {
        VariantObject fields = Objects.requireNonNull(object);
        out.key(fields, next);
        paths.copyValue(fields, next++, out);
        return findNext(fields, place);
    }

    private int findNext(VariantObject fields, int from) {
        for (; next < fields.size(); next++) {
            int place = placeOf(fields.metadata(), fields.keyId(next), from);
            // A shredded key does not belong here. A path query would not see it, so nothing does.
            if (place != NONE) {
                return place;
            }
        }
        return NONE;
    }

    private int placeOf(VariantMetadata keys, int id, int from) {
        int offset = keys.keyOffset(id);
        int length = keys.keyLength(id);
        int low = from;
        int high = shreddedKeys.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            byte[] shredded = shreddedKeys[middle];
            int order = Bytes.compare(shredded, 0, shredded.length, keys.bytes(), offset, length);
            if (order == 0) {
                return NONE;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static boolean isInKeyOrder(VariantObject fields) {
        for (int i = 1; i < fields.size(); i++) {
            if (!KeyOrder.precedes(fields.metadata(), fields.keyId(i - 1), fields.keyId(i))) {
                return false;
            }
        }
        return true;
    }
}
