package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;

/** A streaming job, seen through the JobManager's REST API. */
record Job(Cluster cluster, String id) {
    /** Waits until the job has been restored more than {@code earlier} times. */
    void awaitRestoreAfter(int earlier) {
        awaitCount("restored", earlier + 1);
    }

    int restores() throws IOException, InterruptedException {
        return count("restored");
    }

    /** Waits for checkpoints. Of two, the second is sure to have begun after this call. */
    void awaitCheckpoints(int more) throws IOException, InterruptedException {
        awaitCount("completed", count("completed") + more);
    }

    /** Returns the savepoint's path. */
    String stopWithSavepoint(String directory) throws IOException, InterruptedException {
        String request =
                cluster.post("/jobs/" + id + "/stop", Map.of("targetDirectory", directory))
                        .path("request-id")
                        .asText();
        JsonNode operation =
                Cluster.waitFor("the savepoint")
                        .until(
                                () -> get("/savepoints/" + request),
                                reply -> reply.has("operation") && !reply.get("operation").isNull())
                        .get("operation");
        assertThat(operation.has("location")).as(operation.toPrettyString()).isTrue();
        return operation.get("location").asText();
    }

    private void awaitCount(String kind, int least) {
        Cluster.waitFor(least + " " + kind + " checkpoints")
                .until(
                        () -> {
                            assertThat(get("").path("state").asText())
                                    .as(get("/exceptions").toPrettyString())
                                    .isNotEqualTo("FAILED");
                            return count(kind) >= least;
                        });
    }

    private int count(String kind) throws IOException, InterruptedException {
        return get("/checkpoints").path("counts").path(kind).asInt();
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        return cluster.get("/jobs/" + id + path);
    }
}
