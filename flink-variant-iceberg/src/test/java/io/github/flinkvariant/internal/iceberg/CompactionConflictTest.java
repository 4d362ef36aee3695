package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Another writer commits between a compaction's rewrite and its commit. */
class CompactionConflictTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;
    private Table other;

    @BeforeEach
    void createTwoFiles() {
        lake = new Lake(warehouse).run("CREATE TABLE t (id INT)");
        other = lake.table("t");
        Compactions.append(other, 1, 2, 3);
        Compactions.append(other, 4, 5, 6);
    }

    @Test
    void anUpsertIsNoConflictAndItsDeleteAppliesToTheOutput() throws Exception {
        Compactions.deleteKey(other, 1);
        AtomicInteger rounds = new AtomicInteger();
        Compactions.of(
                        lake.table("t"),
                        Map.of(),
                        tasks -> {
                            rounds.incrementAndGet();
                            Compactions.append(other, 7);
                            Compactions.deleteKey(other, 2);
                        })
                .compactAll();

        assertThat(rounds).hasValue(1);
        assertThat(Compactions.total(other, "delete-files")).isEqualTo("1");
        assertThat(ids()).isEqualTo("3 4 5 6 7");
    }

    @Test
    void aDeleteThatIsOlderThanEveryOtherFileIsNotLost() throws Exception {
        compactDuring(
                () -> {
                    Compactions.deleteKey(other, 2);
                    Compactions.append(other, 7);
                });

        assertThat(ids()).isEqualTo("1 3 4 5 6 7");
    }

    @Test
    void aDeletionVectorHasTheMergeDoneAgain() throws Exception {
        compactDuring(() -> lake.run("DELETE FROM t WHERE id = 5"));

        assertThat(ids()).isEqualTo("1 2 3 4 6");
        assertThat(Compactions.total(other, "delete-files")).isEqualTo("0");
        assertThat(Compactions.filesIn(warehouse))
                .filteredOn(file -> file.toString().endsWith("merged.parquet"))
                .hasSize(1);
    }

    @Test
    void ofTwoCompactionsOneCommits() throws Exception {
        compactDuring(() -> lake.run("CALL lake.sys.compact('db.t')"));

        assertThat(ids()).isEqualTo("1 2 3 4 5 6");
    }

    @Test
    void aDeleteThatIsRolledBackLosesNoRow() throws Exception {
        long before = other.currentSnapshot().snapshotId();
        Compactions.deleteKey(other, 2);
        compactDuring(() -> other.manageSnapshots().rollbackTo(before).commit());

        assertThat(ids()).isEqualTo("1 2 3 4 5 6");
        assertThat(lake.files("t")).hasSize(1);
    }

    private void compactDuring(Runnable commit) throws IOException, InterruptedException {
        Compactions.interruptedBy(lake.table("t"), commit).compactAll();
    }

    private String ids() {
        return String.join(" ", lake.rows("SELECT id FROM t"));
    }
}
