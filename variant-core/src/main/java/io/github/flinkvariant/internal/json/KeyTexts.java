package io.github.flinkvariant.internal.json;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.internal.encoding.KeyOrder;
import io.github.flinkvariant.internal.encoding.MetadataCache;
import java.util.Objects;

/** Writes the keys of one dictionary at a time. The texts of recent dictionaries are kept. */
final class KeyTexts {
    private static final Known NOTHING = new Known(new long[0], false);

    /**
     * @param texts for each key, what {@link JsonOutput#keepKey} has stored, if anything
     * @param sorted whether ids are in the order of their keys
     */
    private record Known(long[] texts, boolean sorted) {}

    private final MetadataCache<Known> cache = new MetadataCache<>(KeyTexts::learn);
    private VariantMetadata metadata = VariantMetadata.EMPTY;
    private Known known = NOTHING;

    /** Makes ids refer to this dictionary. */
    void use(VariantMetadata keys) {
        if (keys != metadata) {
            metadata = keys;
            known =
                    keys.size() == 0
                            ? NOTHING
                            : Objects.requireNonNullElse(cache.find(keys), NOTHING);
        }
    }

    void write(int id, JsonOutput out) {
        long[] texts = known.texts;
        int at = id * JsonOutput.KEY_LONGS;
        if (at < texts.length && texts[at] != 0) {
            out.writeKeptKey(texts, at);
            return;
        }
        int start = out.size();
        out.writeKey(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id));
        if (at < texts.length) {
            out.keepKey(start, texts, at);
        }
    }

    /** Whether one key comes before another in UTF-8 order. */
    boolean precedes(int id, int other) {
        return known.sorted ? id < other : KeyOrder.precedes(metadata, id, other);
    }

    private static Known learn(VariantMetadata keys) {
        boolean sorted = true;
        for (int id = 1; sorted && id < keys.size(); id++) {
            sorted = KeyOrder.precedes(keys, id - 1, id);
        }
        return new Known(new long[keys.size() * JsonOutput.KEY_LONGS], sorted);
    }
}
