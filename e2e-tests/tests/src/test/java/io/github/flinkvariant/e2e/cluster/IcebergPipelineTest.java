package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.RestCatalog;
import io.github.flinkvariant.e2e.harness.S3;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From Kafka into a table of a REST catalog on S3, through kills and a change of parallelism. */
class IcebergPipelineTest {
    private static final String BUCKET = "s3://" + S3.BUCKET + "/";

    private final S3 s3 = Peer.shared(S3.PEER).service(S3.class);

    @TempDir Path copy;

    @Test
    void everyEventIsCommittedOnce() throws Exception {
        try (Peer broker = Peer.start(Kafka.PEER, Peer.TEST_OPTIONS);
                Peer server = Peer.start(RestCatalog.PEER, Peer.TEST_OPTIONS);
                Cluster cluster = new Cluster(s3.flinkSettings())) {
            Kafka kafka = broker.service(Kafka.class);
            RestCatalog catalog = server.service(RestCatalog.class);
            String uri = catalog.start(BUCKET + "warehouse", s3.flinkSettings());
            StreamingTrial trial = new StreamingTrial(cluster);
            EventFeed feed = new EventFeed(kafka);
            List<Integer> good;
            try {
                List<String> ingest =
                        statements(
                                kafka,
                                uri,
                                "INSERT INTO lake.db.events SELECT v, VARIANT_GET(v, '$.created_at', 'TIMESTAMP_LTZ(6)') FROM events WHERE problem IS NULL");
                Job job = trial.start(ingest);
                trial.killTaskManagers(job);
                job = trial.resume(job, ingest);
                good =
                        IntStream.range(0, feed.stop())
                                .filter(id -> !EventFeed.isBad(id))
                                .boxed()
                                .toList();
                awaitRows(catalog, "db.events", good.size());
                trial.stop(job);
            } finally {
                feed.stop();
            }
            assertThat(ids(catalog, "db.events")).isEqualTo(good);

            cluster.submit(
                    StreamingTrial.settings(2),
                    statements(
                            kafka,
                            uri,
                            "INSERT INTO lake.db.picked SELECT v FROM lake.db.events WHERE VARIANT_GET(v, '$.id', 'INT') < 3"));
            awaitRows(catalog, "db.picked", 3);
            assertThat(ids(catalog, "db.picked")).containsExactly(0, 1, 2);
        }
    }

    private static void awaitRows(RestCatalog catalog, String table, int rows) {
        Cluster.waitFor(rows + " rows in " + table)
                .until(
                        () ->
                                catalog.dataFiles(table).values().stream()
                                                .mapToLong(Long::longValue)
                                                .sum()
                                        >= rows);
    }

    /** The ids in the table's committed files, as DuckDB reads them. */
    private List<Integer> ids(RestCatalog catalog, String table) throws IOException {
        s3.download("warehouse/" + table.replace('.', '/') + "/data/", copy.toString());
        String files =
                catalog.dataFiles(table).keySet().stream()
                        .map(
                                location ->
                                        Sql.literal(
                                                copy.resolve(location.substring(BUCKET.length()))))
                        .collect(Collectors.joining(", "));
        return Peer.shared(Peer.DUCKDB)
                .sql("SELECT v.id::INT FROM read_parquet([" + files + "]) ORDER BY 1")
                .stream()
                .map(row -> Integer.valueOf(row.get(0)))
                .toList();
    }

    private static List<String> statements(Kafka kafka, String uri, String insert) {
        return List.of(
                "LOAD MODULE variants",
                EventFeed.table(kafka),
                Manual.read("docs/iceberg.md")
                        .section("On a cluster")
                        .sqlStatements()
                        .get(0)
                        .replace("http://catalog:8181", uri),
                "CREATE DATABASE IF NOT EXISTS lake.db",
                "CREATE TABLE IF NOT EXISTS lake.db.events (v VARIANT, ts TIMESTAMP_LTZ(6)) WITH ('partitioning' = 'day(ts)')",
                "CREATE TABLE IF NOT EXISTS lake.db.picked (v VARIANT)",
                insert);
    }
}
