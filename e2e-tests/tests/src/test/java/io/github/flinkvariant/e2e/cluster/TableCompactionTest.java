package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.PeerException;
import io.github.flinkvariant.e2e.harness.RestCatalog;
import io.github.flinkvariant.testing.Manual;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A streaming INSERT compacts its table, while TaskManagers are killed, Spark deletes rows, and
 * snapshots expire.
 */
class TableCompactionTest {
    private static final int KILLS = StreamingTrial.KILLS;
    private static final int CHECKPOINT_MILLIS = 1_000;
    private static final String TABLE = "lake.db.events";
    private static final String DOOMED = "id % 10 = 0";

    /** Nine files in each of four tiers, and what four writers add during a slow round. */
    private static final int MOST_FILES = 100;

    @TempDir Path directory;

    @Test
    void everySnapshotHoldsEachRowOnce() throws Exception {
        try (Peer broker = Peer.start(Kafka.PEER, Peer.TEST_OPTIONS);
                Peer server = Peer.start(RestCatalog.PEER, Peer.TEST_OPTIONS);
                Peer flink = Peer.start("flink-iceberg", Peer.TEST_OPTIONS);
                Peer spark = Peer.start("spark-iceberg", Peer.TEST_OPTIONS);
                Cluster cluster = new Cluster(Map.of())) {
            RestCatalog catalog = server.service(RestCatalog.class);
            String uri = catalog.start("file://" + directory.resolve("warehouse"), Map.of());
            Spark.addIcebergCatalog(spark, Map.of("type", "rest", "uri", uri));
            createTable(flink, uri);
            SnapshotAudit audit = new SnapshotAudit(spark, TABLE, DOOMED);

            Kafka kafka = broker.service(Kafka.class);
            EventFeed feed = new EventFeed(kafka);
            Job job;
            int events;
            try {
                job = cluster.submit(settings(), insert(kafka, uri));
                Random random = new Random(1);
                for (int kill = 0; kill < KILLS; kill++) {
                    job.awaitCheckpoints(3);
                    killWhileSparkDeletes(cluster, job, spark, random);
                    // The job waits for slots, so no snapshot expires before it has been checked.
                    audit.catchUp();
                    flink.sql("CALL lake.sys.expire('db.events', '0 s')");
                    cluster.addTaskManager();
                }
                job.awaitCheckpoints(1);
            } finally {
                events = feed.stop();
            }
            awaitLastEventsAndFewFiles(spark, catalog, events);
            job.stopWithSavepoint(directory.resolve("savepoints").toUri().toString());

            assertThat(delete(spark)).isTrue();
            String command = Manual.read("docs/iceberg-maintenance.md").codeBlocks("sh").get(0);
            cluster.client(directory)
                    .run(command.replace("http://catalog:8181", uri), "flink-variant-iceberg");
            audit.catchUp();

            System.out.printf(
                    "%d events, snapshots %s, at most %d files%n",
                    events, audit.operations(), audit.mostFiles());
            assertThat(audit.mostFiles()).isLessThan(MOST_FILES);
            assertThat(catalog.dataFiles("db.events")).hasSize(1);
            assertThat(spark.sql("SELECT * FROM " + TABLE + ".delete_files")).isEmpty();
            assertHoldsTheEvents(spark, "to_json", events);
            assertHoldsTheEvents(flink, "VARIANT_TO_JSON", events);
        }
    }

    /** The job fills all slots, so each kill hits it, at some point of a round. */
    private static void killWhileSparkDeletes(Cluster cluster, Job job, Peer spark, Random random)
            throws Exception {
        int restores = job.restores();
        delete(spark);
        job.awaitCheckpoints(2);
        CompletableFuture<Boolean> deleting = CompletableFuture.supplyAsync(() -> delete(spark));
        Thread.sleep(random.nextInt(2 * CHECKPOINT_MILLIS));
        cluster.killTaskManager();
        job.awaitRestoreAfter(restores);
        deleting.join();
    }

    /** False if a compaction has replaced some of the files first. */
    private static boolean delete(Peer spark) {
        try {
            spark.sql(
                    "DELETE FROM "
                            + TABLE
                            + " WHERE "
                            + DOOMED.replace("id", "variant_get(v, '$.id', 'INT')"));
            return true;
        } catch (PeerException e) {
            assertThat(e).hasMessageContaining("missing data files");
            return false;
        }
    }

    private static void awaitLastEventsAndFewFiles(Peer spark, RestCatalog catalog, int events) {
        String kept = "SELECT count(*) FROM " + TABLE + " WHERE NOT " + DOOMED;
        long expected = survivors(events).count();
        Cluster.waitFor("the last events")
                .until(() -> Long.parseLong(spark.sql(kept).get(0).get(0)) >= expected);
        Cluster.waitFor("a compact table").until(() -> catalog.dataFiles("db.events").size() < 10);
    }

    /** Compares every id, and the whole of one event in fifty. */
    private static void assertHoldsTheEvents(Peer engine, String toJson, int events) {
        List<List<String>> rows =
                engine.sql(
                        "SELECT id, CASE WHEN MOD(id, 50) = 1 THEN "
                                + toJson
                                + "(v) END FROM "
                                + TABLE);
        assertThat(rows.stream().mapToInt(row -> Integer.parseInt(row.get(0))).sorted().toArray())
                .isEqualTo(survivors(events).toArray());
        assertThat(rows)
                .filteredOn(row -> row.get(1) != null)
                .isNotEmpty()
                .allSatisfy(
                        row ->
                                assertThat(JsonText.normalize(row.get(1)))
                                        .isEqualTo(
                                                JsonText.normalize(
                                                        EventFeed.text(
                                                                Integer.parseInt(row.get(0))))));
    }

    private static IntStream survivors(int events) {
        return IntStream.range(0, events).filter(id -> !EventFeed.isBad(id) && id % 10 != 0);
    }

    private static void createTable(Peer flink, String uri) {
        flink.sql(createCatalog(uri));
        flink.sql("CREATE DATABASE lake.db");
        flink.sql(
                """
                CREATE TABLE lake.db.events (id INT, v VARIANT) WITH ('compaction' = 'true',
                  'variant-compaction.scan-interval' = '500ms', 'variant-compaction.max-wait' = '2s',
                  'write.delete.mode' = 'merge-on-read', 'write.delete.isolation-level' = 'snapshot')""");
    }

    private static List<String> insert(Kafka kafka, String uri) {
        return List.of(
                "LOAD MODULE variants",
                EventFeed.table(kafka),
                createCatalog(uri),
                "INSERT INTO "
                        + TABLE
                        + " SELECT VARIANT_GET(v, '$.id', 'INT'), v FROM events WHERE problem IS NULL");
    }

    private static String createCatalog(String uri) {
        return "CREATE CATALOG lake WITH ('type' = 'variant-iceberg', 'catalog-type' = 'rest', 'uri' = '"
                + uri
                + "')";
    }

    private Map<String, String> settings() {
        return Map.of(
                "parallelism.default", Integer.toString(Cluster.SLOTS),
                "execution.checkpointing.interval", CHECKPOINT_MILLIS + "ms",
                "execution.checkpointing.dir", directory.resolve("checkpoints").toUri().toString(),
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", Integer.toString(3 * KILLS));
    }
}
