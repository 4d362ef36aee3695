package io.github.flinkvariant.internal.iceberg;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Seeded upserts and deletes of rows {@code (id INT, step BIGINT)}. */
public final class Changelog {
    private Changelog() {}

    public static RowData row(long step, int keys) {
        SplittableRandom random = new SplittableRandom(step);
        int id = random.nextInt(keys);
        return random.nextInt(4) == 0
                ? GenericRowData.ofKind(RowKind.DELETE, id, null)
                : GenericRowData.ofKind(
                        random.nextBoolean() ? RowKind.INSERT : RowKind.UPDATE_AFTER, id, step);
    }

    /** The rows that are left after some steps, sorted as text. */
    public static List<String> model(int steps, int keys) {
        Map<Integer, String> rows = new HashMap<>();
        for (int step = 0; step < steps; step++) {
            RowData row = row(step, keys);
            rows.compute(
                    row.getInt(0),
                    (id, old) ->
                            row.getRowKind() == RowKind.DELETE ? null : id + " " + row.getLong(1));
        }
        return rows.values().stream().sorted().toList();
    }
}
