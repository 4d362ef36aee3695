package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the combinations of some keys, a column at a time. The first key's codes number its
 * groups, and each further key splits the groups of those before it.
 */
final class GroupKeys {
    private final List<KeyCodes> keys;

    /** For each key but the first. */
    private final CodePairs[] splits;

    private final int[] codes = new int[FlatColumn.MAX_SPAN];

    GroupKeys(List<KeyCodes> keys) {
        this.keys = keys;
        this.splits = new CodePairs[Math.max(0, keys.size() - 1)];
        Arrays.setAll(splits, key -> new CodePairs());
    }

    /** Gives each row its group, from a vector for each key. */
    void assign(List<Vector> values, int count, int[] groups) {
        if (keys.isEmpty()) {
            Arrays.fill(groups, 0, count, 0);
            return;
        }
        keys.get(0).encode(values.get(0), count, groups);
        for (int key = 1; key < keys.size(); key++) {
            keys.get(key).encode(values.get(key), count, codes);
            splits[key - 1].split(groups, sizeWith(key), codes, keys.get(key).size(), count);
        }
    }

    /** The number of groups. That of null keys may have no row. */
    int size() {
        return sizeWith(keys.size());
    }

    /** Puts a group's keys into a vector for each. */
    void decode(int group, List<Vector> out, int index) {
        int rest = group;
        for (int key = keys.size() - 1; key > 0; key--) {
            keys.get(key).decode(splits[key - 1].code(rest), out.get(key), index);
            rest = splits[key - 1].parent(rest);
        }
        if (!keys.isEmpty()) {
            keys.get(0).decode(rest, out.get(0), index);
        }
    }

    long retainedBytes() {
        long bytes = 0;
        for (int key = 0; key < keys.size(); key++) {
            bytes +=
                    keys.get(key).retainedBytes()
                            + (key == 0 ? 0 : splits[key - 1].retainedBytes());
        }
        return bytes;
    }

    private int sizeWith(int firstKeys) {
        return switch (firstKeys) {
            case 0 -> 1;
            case 1 -> keys.get(0).size();
            default -> splits[firstKeys - 2].size();
        };
    }
}
