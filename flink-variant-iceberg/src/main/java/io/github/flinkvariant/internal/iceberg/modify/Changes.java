package io.github.flinkvariant.internal.iceberg.modify;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * The rows that a statement removes, by the file in which it saw them, and the files that it adds.
 */
final class Changes implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Map<String, Removed> removed = new HashMap<>();
    private final List<DataFile> added = new ArrayList<>();

    /** Rows of one file. Only tables of version 3 and later give rows ids. */
    record Removed(RoaringBitmap positions, Roaring64NavigableMap rowIds) implements Serializable {}

    Map<String, Removed> removed() {
        return removed;
    }

    List<DataFile> added() {
        return added;
    }

    Removed removedFrom(String location) {
        return removed.computeIfAbsent(
                location, key -> new Removed(new RoaringBitmap(), new Roaring64NavigableMap()));
    }

    void addAll(Changes other) {
        other.removed.forEach(
                (location, rows) -> {
                    removedFrom(location).positions().or(rows.positions());
                    removedFrom(location).rowIds().or(rows.rowIds());
                });
        added.addAll(other.added);
    }
}
