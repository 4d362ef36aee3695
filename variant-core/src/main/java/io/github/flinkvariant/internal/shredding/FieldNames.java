package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.internal.encoding.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the field names of a shredding schema, and maps the key ids of a row's metadata to those
 * numbers. Rows mostly share a few dictionaries, so each is resolved once.
 */
final class FieldNames {
    /** Added to a cached number, which may be -1, so that 0 can mean "not looked up yet". */
    private static final int BIAS = 2;

    /** What an array and the reference to it take beyond its elements. */
    private static final int ARRAY_BYTES = 24;

    private final ByteDictionary names = new ByteDictionary();

    /** The numbers for each metadata, by its id in the dictionary of the metadata column. */
    private final List<int @Nullable []> resolved = new ArrayList<>();

    private long resolvedBytes;
    private int[] current = {};

    int add(String name) {
        byte[] utf8 = Utf8.encode(name);
        return names.add(utf8, 0, utf8.length);
    }

    /** Adds a name in the middle of a row, after it may have been resolved as missing. */
    int addLate(String name) {
        resolved.clear();
        resolvedBytes = 0;
        current = new int[current.length];
        return add(name);
    }

    /** Switches to the next row's metadata, which has this many keys and an id unless negative. */
    void use(int metadataId, int keys) {
        while (resolved.size() <= metadataId) {
            resolved.add(null);
        }
        int[] known = metadataId < 0 ? null : resolved.get(metadataId);
        current = known != null ? known : new int[keys];
        if (known == null && metadataId >= 0) {
            resolved.set(metadataId, current);
            resolvedBytes += ARRAY_BYTES + (long) Integer.BYTES * keys;
        }
    }

    /** The number of the name with this key id, or a negative one if the schema lacks it. */
    int resolve(VariantMetadata metadata, int keyId) {
        if (current[keyId] == 0) {
            int offset = metadata.keyOffset(keyId);
            current[keyId] = BIAS + names.find(metadata.bytes(), offset, metadata.keyLength(keyId));
        }
        return current[keyId] - BIAS;
    }

    long retainedBytes() {
        return resolvedBytes + names.retainedBytes();
    }
}
