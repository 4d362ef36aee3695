package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Peer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Has Spark read each snapshot of a table of numbered rows, and holds it against its parent. Only
 * rows that {@code doomed} names may be deleted.
 */
final class SnapshotAudit {
    private final Peer spark;
    private final String table;
    private final String doomed;
    private final Map<String, Content> read = new HashMap<>();
    private final Map<String, Integer> operations = new TreeMap<>();
    private @Nullable String last;
    private int mostFiles;

    /** How many rows a snapshot has, and the sums of their ids. */
    private record Content(long rows, long sum, long sumOfKept) {}

    SnapshotAudit(Peer spark, String table, String doomed) {
        this.spark = spark;
        this.table = table;
        this.doomed = doomed;
    }

    /** Checks the snapshots that have come since the last call. */
    void catchUp() {
        Map<String, List<String>> byParent = new HashMap<>();
        spark.sql(
                        "SELECT snapshot_id, parent_id, operation, summary['added-records'], summary['total-data-files'] FROM "
                                + table
                                + ".snapshots")
                .forEach(snapshot -> byParent.put(snapshot.get(1), snapshot));
        while (byParent.containsKey(last)) {
            check(byParent.get(last));
        }
        assertThat(byParent.values())
                .as("snapshots that follow no checked one")
                .allMatch(snapshot -> read.containsKey(snapshot.get(0)));
    }

    /** The most data files that any snapshot has had. */
    int mostFiles() {
        return mostFiles;
    }

    /** How many snapshots of each kind were checked. */
    Map<String, Integer> operations() {
        return operations;
    }

    private void check(List<String> snapshot) {
        Content before = read.getOrDefault(last, new Content(0, 0, 0));
        Content now = content(snapshot.get(0));
        String operation = snapshot.get(2);
        switch (operation) {
            case "replace" -> assertThat(now).as("%s", snapshot).isEqualTo(before);
            case "append" ->
                    assertThat(now.rows - before.rows)
                            .as("%s", snapshot)
                            .isEqualTo(Long.parseLong(Objects.toString(snapshot.get(3), "0")));
            default -> {
                assertThat(now.rows).as("%s", snapshot).isLessThanOrEqualTo(before.rows);
                assertThat(now.sumOfKept).as("%s", snapshot).isEqualTo(before.sumOfKept);
            }
        }
        last = snapshot.get(0);
        read.put(last, now);
        operations.merge(operation, 1, Integer::sum);
        mostFiles = Math.max(mostFiles, Integer.parseInt(snapshot.get(4)));
    }

    private Content content(String snapshot) {
        String query =
                "SELECT count(*), count(DISTINCT id), sum(id), sum(if(%s, 0, id)) FROM %s VERSION AS OF %s";
        long[] found =
                spark.sql(query.formatted(doomed, table, snapshot)).get(0).stream()
                        .mapToLong(value -> value == null ? 0 : Long.parseLong(value))
                        .toArray();
        assertThat(found[1]).as("distinct rows of snapshot " + snapshot).isEqualTo(found[0]);
        return new Content(found[0], found[2], found[3]);
    }
}
