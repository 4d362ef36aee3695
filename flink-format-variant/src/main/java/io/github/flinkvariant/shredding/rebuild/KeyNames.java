package io.github.flinkvariant.shredding.rebuild;

import io.github.flinkvariant.encoding.Bytes;
import io.github.flinkvariant.encoding.Utf8;
import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantObject;
import java.util.Arrays;
import java.util.Set;

/** A fixed set of keys that can be searched for another object's key without decoding it. */
final class KeyNames {
    private final byte[][] slots;

    KeyNames(Set<String> names) {
        slots = new byte[Integer.highestOneBit(names.size() + 1) * 4][];
        for (String name : names) {
            byte[] key = Utf8.encode(name);
            slots[find(key, 0, key.length)] = key;
        }
    }

    boolean containsKeyOf(VariantObject object, int index) {
        VariantMetadata metadata = object.metadata();
        int id = object.keyId(index);
        return slots[find(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id))]
                != null;
    }

    private int find(byte[] bytes, int offset, int length) {
        for (int hash = Bytes.hash(bytes, offset, length); ; hash++) {
            int slot = hash & (slots.length - 1);
            byte[] key = slots[slot];
            if (key == null || Arrays.equals(key, 0, key.length, bytes, offset, offset + length)) {
                return slot;
            }
        }
    }
}
