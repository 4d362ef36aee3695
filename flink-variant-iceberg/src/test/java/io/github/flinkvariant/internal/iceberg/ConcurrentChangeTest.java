package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.read.FileRows;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.io.DataWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each test commits something after a statement has read its rows, and before it commits. */
public class ConcurrentChangeTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    private static final AtomicReference<Callable<?>> MEANWHILE = new AtomicReference<>();
    private static final String UPDATE = "UPDATE t SET n = n + 1 WHERE meanwhile(id) = 2";
    private static final String DELETE = "DELETE FROM t WHERE meanwhile(id) = 2";

    @TempDir Path warehouse;
    private Lake lake;

    /** Gives its argument, after it has run what the test has left for it. */
    public static final class Meanwhile extends ScalarFunction {
        public Integer eval(Integer id) throws Exception {
            Callable<?> action = MEANWHILE.getAndSet(null);
            if (action != null) {
                action.call();
            }
            return id;
        }
    }

    @BeforeEach
    void create() throws IOException {
        lake = new Lake(warehouse).run("CREATE TABLE t (id INT, n INT)");
        lake.tables.createTemporarySystemFunction("meanwhile", Meanwhile.class);

        Table table = lake.table("t");
        table.newAppend()
                .appendFile(
                        Lake.write(
                                table,
                                GenericRowData.of(1, 0),
                                GenericRowData.of(2, 0),
                                GenericRowData.of(3, 0)))
                .commit();
    }

    @Test
    void otherRowsOfTheSameFileMayChange() {
        MEANWHILE.set(
                () -> other().run("DELETE FROM t WHERE id = 1", "INSERT INTO t VALUES (2, 7)"));

        assertThat(lake.run(UPDATE).rows("SELECT * FROM t")).containsExactly("2 1", "2 7", "3 0");
    }

    @Test
    void aDeletedRowDoesNotComeBack() throws IOException {
        MEANWHILE.set(() -> other().run("DELETE FROM t WHERE id = 2"));

        assertConflict(UPDATE, "1 0", "3 0");
        try (Stream<Path> files = Files.walk(warehouse)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(1);
        }
    }

    @Test
    void aRowThatAnUpsertDeletedDoesNotComeBack() {
        MEANWHILE.set(this::deleteByEquality);

        assertConflict(UPDATE, "1 0", "3 0");
    }

    @Test
    void aRowIsNotUpdatedTwice() {
        MEANWHILE.set(() -> other().run("UPDATE t SET n = 5 WHERE id = 2"));

        assertConflict(UPDATE, "1 0", "2 5", "3 0");
    }

    @Test
    void aRowIsFollowedThroughACompaction() {
        MEANWHILE.set(this::compact);

        assertThat(lake.run(DELETE).rows("SELECT * FROM t")).containsExactly("1 0", "3 0");
    }

    @Test
    void aCompactionDoesNotHideAnUpdate() {
        MEANWHILE.set(
                () -> {
                    other().run("UPDATE t SET n = 5 WHERE id = 2");
                    return compact();
                });

        assertConflict(DELETE, "1 0", "2 5", "3 0");
    }

    @Test
    void aTableThatAsksForSerializableDeletesRefusesNewRows() {
        lake.run("ALTER TABLE t SET ('write.delete.isolation-level' = 'serializable')");
        MEANWHILE.set(() -> other().run("INSERT INTO t VALUES (2, 7)"));

        assertConflict(DELETE, "1 0", "2 0", "2 7", "3 0");
    }

    /** A planner works only in the thread that made it. */
    private Lake other() {
        return new Lake(warehouse);
    }

    private void assertConflict(String statement, String... rows) {
        assertThatThrownBy(() -> lake.run(statement))
                .hasStackTraceContaining("Nothing was changed: run it again");
        assertThat(lake.rows("SELECT * FROM t")).containsExactly(rows);
    }

    private Table deleteByEquality() throws IOException {
        Table table = lake.table("t");
        EqualityDeleteWriter<RowData> deletes =
                Lake.writers(table)
                        .newEqualityDeleteWriter(
                                Lake.newFile(table), table.spec(), null, Set.of(1));
        try (deletes) {
            deletes.write(GenericRowData.of(2));
        }
        table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
        return table;
    }

    /** Rewrites all files as one, with each row at another position. */
    private Table compact() throws IOException {
        Table table = lake.table("t");
        WriteSettings settings = WriteSettings.of(table, Map.of()).withRowLineage();
        DataFileReader reader = new DataFileReader(table, settings.schema(), List.of());
        RewriteFiles rewrite =
                table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
        List<RowData> all = new ArrayList<>();
        for (FileScanTask task : table.newScan().planFiles()) {
            try (FileRows rows = reader.open(task, ReadPlan.of(settings.rowType()), 0)) {
                for (RowData row = rows.read(); row != null; row = rows.read()) {
                    all.add(row);
                }
            }
            rewrite.deleteFile(task.file());
        }
        all.add(all.remove(0));
        DataWriter<RowData> file =
                new ParquetFileWriters(settings)
                        .newDataWriter(Lake.newFile(table), table.spec(), null);
        try (file) {
            file.write(all);
        }
        rewrite.addFile(file.toDataFile()).commit();
        return table;
    }
}
