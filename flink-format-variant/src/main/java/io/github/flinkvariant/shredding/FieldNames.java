package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.Bytes;
import io.github.flinkvariant.encoding.Utf8;
import io.github.flinkvariant.encoding.VariantMetadata;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the field names of a shredding schema, and maps the key ids of a row's metadata to those
 * numbers. Rows mostly share a few dictionaries, so each is resolved once.
 */
final class FieldNames {
    private static final int CACHE_SLOTS = 512;
    private static final int MAX_CACHED_METADATA_BYTES = 4096;

    /** What a resolved entry adds to a name's number, so that 0 can mean "not looked up". */
    private static final int BIAS = 2;

    private record Resolved(byte[] metadata, int[] names) {}

    private final ByteDictionary names = new ByteDictionary();
    private final @Nullable Resolved[] cache = new Resolved[CACHE_SLOTS];
    private final int[] lastHashes = new int[CACHE_SLOTS];
    private int[] current = {};
    private long cachedBytes;

    int add(String name) {
        byte[] utf8 = Utf8.encode(name);
        return names.add(utf8, 0, utf8.length);
    }

    /** Switches to the next row's metadata. */
    void use(VariantMetadata metadata) {
        byte[] bytes = metadata.bytes();
        int offset = metadata.offset();
        int length = metadata.sizeInBytes();
        int hash = Bytes.hash(bytes, offset, length);
        int slot = hash & (CACHE_SLOTS - 1);
        if (lastHashes[slot] != hash || length > MAX_CACHED_METADATA_BYTES) {
            // Sparse records rarely repeat a dictionary, so one is kept only when it comes again.
            lastHashes[slot] = hash;
            current = new int[metadata.size()];
            return;
        }
        Resolved cached = cache[slot];
        if (cached == null || !matches(cached, bytes, offset, length)) {
            cachedBytes -= cached == null ? 0 : sizeOf(cached);
            byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
            cached = new Resolved(copy, new int[metadata.size()]);
            cache[slot] = cached;
            cachedBytes += sizeOf(cached);
        }
        current = cached.names;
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
        return cachedBytes + names.retainedBytes();
    }

    private static long sizeOf(Resolved resolved) {
        return resolved.metadata.length + (long) Integer.BYTES * resolved.names.length;
    }

    private static boolean matches(Resolved resolved, byte[] bytes, int offset, int length) {
        byte[] known = resolved.metadata;
        return known.length == length && Bytes.equal(known, 0, bytes, offset, length);
    }
}
