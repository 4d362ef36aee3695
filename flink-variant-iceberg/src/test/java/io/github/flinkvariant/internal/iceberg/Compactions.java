package io.github.flinkvariant.internal.iceberg;

import io.github.flinkvariant.internal.iceberg.compaction.CompactionSettings;
import io.github.flinkvariant.internal.iceberg.compaction.Compactor;
import io.github.flinkvariant.internal.iceberg.compaction.MergeResult;
import io.github.flinkvariant.internal.iceberg.compaction.MergeTask;
import io.github.flinkvariant.internal.iceberg.compaction.TableMetrics;
import io.github.flinkvariant.internal.iceberg.compaction.Workers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.EqualityDeleteWriter;

/** Compacts without a job, so that a test can come between a round's rewrites and its commit. */
final class Compactions {
    private Compactions() {}

    /** {@code meanwhile} is given the tasks of each round that has some, once they have run. */
    static Compactor of(
            Table table, Map<String, String> options, Consumer<List<MergeTask>> meanwhile) {
        Workers workers =
                tasks -> {
                    File spill = new File(System.getProperty("java.io.tmpdir"));
                    List<MergeResult> results =
                            tasks.stream().map(task -> task.run(spill, bytes -> {})).toList();
                    if (!tasks.isEmpty()) {
                        meanwhile.accept(tasks);
                    }
                    return results;
                };
        return new Compactor(
                table,
                CompactionSettings.of(table, options),
                workers,
                1,
                new TableMetrics(new UnregisteredMetricsGroup()));
    }

    /** Runs something before the first commit only. */
    static Compactor interruptedBy(Table table, Runnable other) {
        AtomicBoolean first = new AtomicBoolean(true);
        return of(
                table,
                Map.of(),
                tasks -> {
                    if (first.getAndSet(false)) {
                        other.run();
                    }
                });
    }

    /** Appends one file to a table with one INT column. */
    static void append(Table table, int... ids) {
        try {
            RowData[] rows = IntStream.of(ids).mapToObj(GenericRowData::of).toArray(RowData[]::new);
            table.newAppend().appendFile(Lake.write(table, rows)).commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Commits an equality delete of a value of the first column. */
    static void deleteKey(Table table, Object key) {
        EqualityDeleteWriter<RowData> deletes =
                Lake.writers(table)
                        .newEqualityDeleteWriter(
                                Lake.newFile(table), table.spec(), null, Set.of(1));
        try (deletes) {
            deletes.write(GenericRowData.of(key));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
    }

    static String total(Table table, String what) {
        table.refresh();
        return table.currentSnapshot().summary().get("total-" + what);
    }

    static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
