package io.github.flinkvariant.internal.iceberg.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.Changelog;
import io.github.flinkvariant.internal.iceberg.Lake;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.WriteResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergedCheckpointsTest {
    @Test
    void upsertsOfAbortedCheckpointsFitOneCommit(@TempDir Path warehouse) throws IOException {
        Lake lake =
                new Lake(warehouse)
                        .run(
                                "CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, step BIGINT) WITH ('partitioning' = 'bucket(2, id)')");
        Table table = lake.table("t");
        WriteSettings settings = WriteSettings.of(table, Map.of());
        List<WriteResult> results = new ArrayList<>();
        try (Upserts upserts =
                new Upserts(
                        table,
                        settings,
                        new SpillDirectories(List.of()),
                        new TaskInfoImpl("sink", 1, 0, 1, 0))) {
            for (int step = 0; step < 300; step++) {
                upserts.write(Changelog.row(step, 100));
                if (step % 100 == 99) {
                    results.add(upserts.finish(false));
                }
            }
        }

        WriteResult merged = new MergedCheckpoints(table, settings).merge(results);
        RowDelta commit = table.newRowDelta();
        Stream.of(merged.dataFiles()).forEach(commit::addRows);
        Stream.of(merged.deleteFiles()).forEach(commit::addDeletes);
        commit.commit();

        assertThat(lake.rows("SELECT * FROM t")).isEqualTo(Changelog.model(300, 100));
    }
}
