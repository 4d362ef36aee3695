package io.github.flinkvariant.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was worked out about recent dictionaries, as rows mostly share a few. Sparse
 * records rarely repeat theirs, so one is kept only when it comes again. It is not thread-safe.
 */
public final class MetadataCache<T> {
    private static final int SLOTS = 512;
    private static final int MAX_METADATA_BYTES = 4096;

    private record Entry<T>(byte[] metadata, T facts, int size) {}

    private final Function<VariantMetadata, T> learn;
    private final List<@Nullable Entry<T>> entries =
            new ArrayList<>(Collections.nCopies(SLOTS, null));
    private final int[] lastHashes = new int[SLOTS];
    private long retainedBytes;

    public MetadataCache(Function<VariantMetadata, T> learn) {
        this.learn = learn;
    }

    /** The facts about a dictionary, worked out now if they are not kept. */
    public T get(VariantMetadata metadata) {
        T kept = find(metadata);
        return kept != null ? kept : learn.apply(metadata);
    }

    /** The facts about a dictionary, or null if it is large or has not come lately. */
    public @Nullable T find(VariantMetadata metadata) {
        byte[] bytes = metadata.bytes();
        int start = metadata.offset();
        int end = start + metadata.sizeInBytes();
        if (end - start > MAX_METADATA_BYTES) {
            return null;
        }
        int hash = metadata.hashOfLengths();
        int slot = hash & (SLOTS - 1);
        Entry<T> entry = entries.get(slot);
        if (entry != null
                && Arrays.equals(entry.metadata, 0, entry.metadata.length, bytes, start, end)) {
            return entry.facts;
        }
        if (lastHashes[slot] != hash) {
            lastHashes[slot] = hash;
            return null;
        }
        int size = end - start + Integer.BYTES * metadata.size();
        Entry<T> fresh =
                new Entry<>(Arrays.copyOfRange(bytes, start, end), learn.apply(metadata), size);
        retainedBytes += fresh.size - (entry == null ? 0 : entry.size);
        entries.set(slot, fresh);
        lastHashes[slot] = ~hash;
        return fresh.facts;
    }

    /** The size of what is kept, if the facts take an int for each key. */
    public long retainedBytes() {
        return retainedBytes;
    }
}
