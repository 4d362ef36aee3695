package io.github.flinkvariant.internal.encoding;

import io.github.flinkvariant.encoding.VariantMetadata;

/** Compares the keys of a dictionary, whatever its header says about their order. */
public final class KeyOrder {
    private KeyOrder() {}

    /** Whether one key comes before another in UTF-8 order. */
    public static boolean precedes(VariantMetadata keys, int id, int other) {
        byte[] bytes = keys.bytes();
        return Bytes.compare(
                        bytes,
                        keys.keyOffset(id),
                        keys.keyLength(id),
                        bytes,
                        keys.keyOffset(other),
                        keys.keyLength(other))
                < 0;
    }
}
