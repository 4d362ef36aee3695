package io.github.flinkvariant.e2e.harness;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One process of a standalone Flink cluster on the loopback interface. */
public interface Node {
    /** The peer that has Flink, the bundle, Kafka's connector and the S3 plugin. */
    String PEER = "flink-cluster";

    /** Makes this process the JobManager. It is not ready yet when the call returns. */
    void startJobManager(Map<String, String> settings) throws IOException;

    /** Makes this process a TaskManager. It is not ready yet when the call returns. */
    void startTaskManager(Map<String, String> settings) throws IOException;

    /** Runs statements in a new streaming session, and returns the id of the last one's job. */
    String submit(Map<String, String> settings, List<String> statements);
}
