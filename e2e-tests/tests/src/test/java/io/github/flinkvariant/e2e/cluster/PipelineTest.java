package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.S3;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The manual's pipeline from Kafka to S3, under faults and through an upgrade. */
class PipelineTest {
    private final Kafka kafka = Peer.shared(Kafka.PEER).service(Kafka.class);
    private final S3 s3 = Peer.shared(S3.PEER).service(S3.class);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path copy;

    @Test
    void everyEventLandsOnceThroughKillsAnOutageAndAnUpgrade() throws Exception {
        EventFeed feed = new EventFeed(kafka);
        int events;
        try (Cluster cluster = new Cluster(s3.flinkSettings())) {
            StreamingTrial trial = new StreamingTrial(cluster);
            Job job = trial.start(statements(""));
            trial.killTaskManagers(job);
            interruptS3(job);

            job =
                    trial.resume(
                            job,
                            statements(
                                    """
                                    , 'variant-parquet.shredding.infer' = 'false',
                                    'variant-parquet.fields.v.shredding-schema' = 'ROW<upgraded INT>',
                                    'variant-parquet.compression' = 'snappy'"""));
            events = feed.stop();
            awaitRows(events);
            trial.stop(job);
        } finally {
            feed.stop();
        }

        downloadTables();
        assertEveryGoodEventIsInTheLake(events);
        assertThat(column("SELECT decode(original) FROM read_parquet(%s)", "dead-letters"))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, events)
                                .filter(EventFeed::isBad)
                                .mapToObj(EventFeed::text)
                                .toList());
        assertThat(column("SELECT DISTINCT name FROM parquet_schema(%s)", "lake/*"))
                .as("fields shredded before the drift, after it, and after the upgrade")
                .contains("added0", "added1", "upgraded");
        System.out.printf("%d events landed once through %d kills%n", events, StreamingTrial.KILLS);
    }

    /** The outage lasts until it has made the job fail. */
    private void interruptS3(Job job) throws Exception {
        int restores = job.restores();
        s3.interrupt();
        try {
            job.awaitRestoreAfter(restores);
        } finally {
            s3.resume();
        }
        job.awaitCheckpoints(2);
    }

    private void awaitRows(int events) {
        String count = "SELECT sum(num_rows) FROM parquet_file_metadata(%s)";
        Cluster.waitFor(events + " rows")
                .until(
                        () -> {
                            downloadTables();
                            return Integer.parseInt(column(count, "**").get(0));
                        },
                        rows -> rows >= events);
    }

    private void downloadTables() throws IOException {
        s3.download("lake/", copy.toString());
        s3.download("dead-letters/", copy.toString());
    }

    private void assertEveryGoodEventIsInTheLake(int events) throws IOException {
        ObjectMapper json = new ObjectMapper();
        int[] copies = new int[events];
        String query = "SELECT v::JSON, dt FROM read_parquet(%s, hive_partitioning = true)";
        for (List<String> row : duckDb(query, "lake/*")) {
            JsonNode event = json.readTree(row.get(0));
            int id = event.get("id").asInt();
            assertThat(
                            event.equals(
                                    PipelineTest::compareScalars,
                                    json.readTree(EventFeed.text(id))))
                    .as("%s for %s", event, EventFeed.text(id))
                    .isTrue();
            assertThat(row.get(1)).isEqualTo(EventFeed.day(id));
            copies[id]++;
        }
        assertThat(
                        IntStream.range(0, events)
                                .filter(id -> copies[id] != (EventFeed.isBad(id) ? 0 : 1))
                                .mapToObj(id -> copies[id] + " of event " + id))
                .isEmpty();
    }

    /** DuckDB shows an integer in a decimal column with that column's scale. */
    private static int compareScalars(JsonNode one, JsonNode other) {
        if (one.isNumber() && other.isNumber()) {
            return one.decimalValue().compareTo(other.decimalValue());
        }
        return one.toString().compareTo(other.toString());
    }

    private List<String> statements(String lakeOptions) throws IOException {
        return Manual.read("docs/production.md").section("The pipeline").sqlStatements().stream()
                .map(sql -> sql.replace("kafka:9092", kafka.bootstrapServers()))
                .map(
                        sql ->
                                sql.replace(
                                        "'events'",
                                        Sql.literal(String.join(";", EventFeed.TOPICS))))
                .map(sql -> sql.replace("/lake'", "/lake'" + lakeOptions))
                .toList();
    }

    private List<String> column(String query, String directories) {
        return duckDb(query, directories).stream().map(row -> row.get(0)).toList();
    }

    private List<List<String>> duckDb(String query, String directories) {
        String files = Sql.literal(copy + "/" + directories + "/*.parquet");
        return Peer.shared(Peer.DUCKDB).sql(query.formatted(files));
    }
}
