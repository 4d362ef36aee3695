package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkvariant.e2e.harness.Node;
import io.github.flinkvariant.e2e.harness.Peer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** A JobManager and two TaskManagers of two slots, each in a process of its own. */
final class Cluster implements AutoCloseable {
    static final int SLOTS = 4;

    private static final List<String> JVM_OPTIONS =
            List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http = HttpClient.newHttpClient();
    private final Map<String, String> settings = new HashMap<>();
    private final Deque<Peer> taskManagers = new ArrayDeque<>();
    private final Peer jobManager = Peer.start(Node.PEER, JVM_OPTIONS);

    Cluster(Map<String, String> extraSettings) throws IOException {
        // Without AWS_EC2_METADATA_DISABLED, an S3 client may look for credentials on the network.
        assertThat(System.getenv()).containsEntry("AWS_EC2_METADATA_DISABLED", "true");
        try (ServerSocket rest = freePort();
                ServerSocket rpc = freePort()) {
            settings.put("rest.port", Integer.toString(rest.getLocalPort()));
            settings.put("jobmanager.rpc.port", Integer.toString(rpc.getLocalPort()));
        }
        settings.put("taskmanager.numberOfTaskSlots", Integer.toString(SLOTS / 2));
        settings.put("heartbeat.interval", "300ms");
        settings.put("cluster.registration.error-delay", "500ms");
        settings.put("web.refresh-interval", "100ms");
        // So that a job waits for a new TaskManager, and does not use up its restarts.
        settings.put("resourcemanager.standalone.start-up-time", "1h");
        settings.putAll(extraSettings);
        jobManager.service(Node.class).startJobManager(settings);
        addTaskManager();
        addTaskManager();
    }

    /** Patient enough for a busy machine. */
    static ConditionFactory waitFor(String what) {
        return await(what)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofMinutes(5))
                .ignoreException(ConnectException.class);
    }

    Job submit(Map<String, String> jobSettings, List<String> statements) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("execution.target", "remote");
        all.putAll(jobSettings);
        return new Job(this, jobManager.service(Node.class).submit(all, statements));
    }

    void replaceTaskManager() throws IOException {
        killTaskManager();
        addTaskManager();
    }

    /** Sends SIGKILL to the older TaskManager. */
    void killTaskManager() {
        taskManagers.removeFirst().close();
    }

    void addTaskManager() throws IOException {
        taskManagers.addLast(Peer.start(Node.PEER, JVM_OPTIONS));
        taskManagers.getLast().service(Node.class).startTaskManager(settings);
    }

    /** A client whose settings and log are in this directory. */
    FlinkClient client(Path directory) {
        return new FlinkClient(settings, directory);
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path).build());
    }

    JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        String content = json.writeValueAsString(body);
        return send(request(path).POST(HttpRequest.BodyPublishers.ofString(content)).build());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + settings.get("rest.port") + path));
    }

    private JsonNode send(HttpRequest request) throws IOException, InterruptedException {
        return json.readTree(http.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    @Override
    public void close() {
        taskManagers.forEach(Peer::close);
        jobManager.close();
    }
}
