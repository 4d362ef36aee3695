package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.iceberg.expiry.Expiry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.flink.sink.SinkUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    @TempDir Path warehouse;
    private Lake lake;
    private Table table;

    @BeforeEach
    void create() {
        lake = new Lake(warehouse).run("CREATE TABLE t (id INT)");
        table = lake.table("t");
    }

    @Test
    void onlyOldSnapshotsGoWithTheFilesThatNoOtherHolds() throws IOException {
        Compactions.append(table, 1, 2);
        table.manageSnapshots().createTag("first", table.currentSnapshot().snapshotId()).commit();
        for (int id = 3; id < 15; id++) {
            Compactions.append(table, id);
        }
        Compactions.deleteKey(table, 1);
        assertThat(lake.rows("CALL lake.sys.expire('db.t', '1 h')")).containsExactly("0 0");
        assertThat(lake.rows("SELECT COUNT(*) FROM `t$manifests`")).containsExactly("2");

        lake.run("CALL lake.sys.compact('db.t')", "CALL lake.sys.expire('db.t', '0 s')");

        assertThat(lake.table("t").snapshots()).hasSize(2);
        assertThat(Compactions.filesIn(warehouse.resolve("db/t/data"))).hasSize(2);
        assertThat(Compactions.filesIn(warehouse))
                .filteredOn(file -> file.toString().endsWith(".avro"))
                .hasSize(4);
        assertThat(lake.rows("SELECT COUNT(*), MIN(id) FROM t")).containsExactly("13 2");
        assertThat(lake.rows("SELECT id FROM t /*+ OPTIONS('tag' = 'first') */"))
                .containsExactly("1", "2");
    }

    /** As in a table that was imported, whose partitions have files of the same name. */
    @Test
    void aFileGoesThoughItsNameLivesOnAndStaysIfOnlyItsSchemeHasChanged() throws IOException {
        DataFile first = Lake.write(table, GenericRowData.of(1));
        Path file = Path.of(URI.create(first.location()));
        Path namesake =
                Files.copy(
                        file,
                        Files.createDirectory(file.resolveSibling("p"))
                                .resolve(file.getFileName()));
        table.newAppend().appendFile(first).appendFile(at("file://" + namesake, first)).commit();
        table.newOverwrite()
                .overwriteByRowFilter(Expressions.alwaysTrue())
                .addFile(at("file:" + file, first))
                .commit();

        Expiry.run(table, Duration.ZERO, Expiry.ORPHAN_AGE);

        assertThat(Compactions.filesIn(file.getParent())).containsExactly(file);
    }

    @Test
    void anOrphanGoesOnceItIsOld() throws IOException {
        Compactions.append(table, 1);
        Path old = Path.of(URI.create(Lake.write(table, GenericRowData.of(2)).location()));
        Path foreign = Files.writeString(old.resolveSibling("notes.txt"), "kept");
        ageAllFiles();
        Path young = Path.of(URI.create(Lake.write(table, GenericRowData.of(3)).location()));

        assertThat(lake.rows("CALL lake.sys.expire('db.t', '0 s')")).containsExactly("0 1");
        assertThat(old).doesNotExist();
        assertThat(lake.rows("CALL lake.sys.expire('db.t', '0 s', '0 s')")).containsExactly("0 1");
        assertThat(young).doesNotExist();
        assertThat(foreign).exists();
        assertThat(lake.rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void theFilesOfACheckpointThatAwaitsItsCommitAreNoOrphans() throws IOException {
        Compactions.append(table, 1);
        Path pending = Path.of(URI.create(Lake.write(table, GenericRowData.of(2)).location()));
        Path staged =
                Files.createFile(
                        warehouse.resolve(
                                "db/t/metadata/%s-%s-00000-0-7-00001.avro"
                                        .formatted(new JobID(), "0".repeat(32))));
        ageAllFiles();
        Files.setLastModifiedTime(staged, FileTime.from(Instant.now().minus(Duration.ofHours(90))));

        assertThat(lake.rows("CALL lake.sys.expire('db.t', '0 s')")).containsExactly("0 0");
        assertThat(lake.rows("CALL lake.sys.expire('db.t', '0 s', '0 s')")).containsExactly("0 2");
        assertThat(pending).doesNotExist();
    }

    @Test
    void aTaggedMarkIsStillFoundWhenLaterSnapshotsExpire() throws IOException {
        mark("stopped", 4);
        table.manageSnapshots().createTag("stop", table.currentSnapshot().snapshotId()).commit();
        Compactions.append(table, 1);
        Compactions.append(table, 2);

        lake.run("CALL lake.sys.expire('db.t', '0 s')");

        table.refresh();
        assertThat(lastCheckpointOf("stopped")).isEqualTo(4);
    }

    @Test
    void theFilesOfAnotherTableInTheSamePlaceAreNoOrphans() throws IOException {
        Compactions.append(table, 1);
        lake.run(
                "ALTER TABLE t RENAME TO old_t",
                "CREATE TABLE t (id INT) WITH ('location' = '" + table.location() + "')");
        ageAllFiles();

        assertThat(lake.rows("CALL lake.sys.expire('db.t', '0 s')")).containsExactly("0 0");
        assertThat(lake.rows("SELECT id FROM old_t")).containsExactly("1");
    }

    @Test
    void theMarkOfEachSinkOutlivesItsSnapshot() throws IOException {
        mark("stopped", 3);
        mark("stopped", 4);
        mark("other", 9);
        lake.run("INSERT INTO t VALUES (1)");
        Compactions.append(table, 2);

        lake.run("CALL lake.sys.expire('db.t', '0 s')");
        Compactions.append(table, 3);
        lake.run("CALL lake.sys.expire('db.t', '0 s')");

        table.refresh();
        assertThat(table.snapshots()).hasSize(4);
        assertThat(Stream.of("stopped", "other").map(this::lastCheckpointOf))
                .containsExactly(4L, 9L);
        assertThat(table.snapshots())
                .filteredOn(each -> each.summary().containsKey("flink-variant.no-checkpoints"))
                .hasSize(1);

        // A job without checkpoints is over after a day.
        table.newAppend()
                .set(SinkUtil.FLINK_JOB_ID, "batch")
                .set(SinkUtil.MAX_COMMITTED_CHECKPOINT_ID, "1")
                .set("flink-variant.no-checkpoints", "true")
                .set("flink-variant.marked-at", "0")
                .commit();
        Compactions.append(table, 4);
        Expiry.run(table, Duration.ZERO, Expiry.ORPHAN_AGE);
        assertThat(lastCheckpointOf("batch")).isEqualTo(-1);
    }

    @Test
    void aTableThatSharesItsFilesIsRefused() {
        lake.run("ALTER TABLE t SET ('gc.enabled' = 'false')");
        assertThatThrownBy(() -> lake.run("CALL lake.sys.expire('db.t', '0 s')"))
                .hasStackTraceContaining("'gc.enabled' is false");
    }

    private DataFile at(String location, DataFile file) {
        return DataFiles.builder(table.spec()).copy(file).withPath(location).build();
    }

    private void mark(String job, long checkpoint) {
        table.newAppend()
                .set(SinkUtil.FLINK_JOB_ID, job)
                .set(SinkUtil.OPERATOR_ID, "sink")
                .set(SinkUtil.MAX_COMMITTED_CHECKPOINT_ID, String.valueOf(checkpoint))
                .commit();
    }

    /** As Iceberg's committer finds it. */
    private long lastCheckpointOf(String job) {
        return DynMethods.builder("getMaxCommittedCheckpointId")
                .hiddenImpl(SinkUtil.class, Table.class, String.class, String.class, String.class)
                .buildStatic()
                .<Long>invoke(table, job, "sink", "main");
    }

    private void ageAllFiles() throws IOException {
        for (Path file : Compactions.filesIn(warehouse)) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(4))));
        }
    }
}
