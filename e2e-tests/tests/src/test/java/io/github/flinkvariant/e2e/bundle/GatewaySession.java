package io.github.flinkvariant.e2e.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A SQL Gateway in its own process, and one session on its REST endpoint. */
final class GatewaySession implements AutoCloseable {
    private static final long POLL_MILLIS = 50;

    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http = HttpClient.newHttpClient();
    private final Path home;
    private final Process gateway;
    private final URI address;
    private String session;

    GatewaySession(FlinkInstallation flink, Path home) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        this.home = home;
        this.address = URI.create("http://127.0.0.1:" + port);
        this.gateway =
                flink.start(
                        home,
                        "org.apache.flink.table.gateway.SqlGateway",
                        "-Dsql-gateway.endpoint.rest.port=" + port);
    }

    /** Runs a statement to its end, closes it as clients do, and returns its rows' fields. */
    String run(String statement) throws IOException, InterruptedException {
        String operation =
                session()
                        + "/operations/"
                        + send("POST", session() + "/statements", Map.of("statement", statement))
                                .get("operationHandle")
                                .asText();
        StringBuilder fields = new StringBuilder();
        String next = operation + "/result/0";
        while (next != null) {
            JsonNode page = send("GET", next, null);
            for (JsonNode row : page.at("/results/data")) {
                row.get("fields").forEach(field -> fields.append(field.asText()).append('\n'));
            }
            next = page.path("nextResultUri").textValue();
            Thread.sleep(POLL_MILLIS);
        }
        send("DELETE", operation + "/close", null);
        return fields.toString();
    }

    private String session() throws IOException, InterruptedException {
        while (session == null) {
            try {
                JsonNode opened = send("POST", "/v2/sessions", Map.of());
                session = "/v2/sessions/" + opened.get("sessionHandle").asText();
            } catch (ConnectException notYetListening) {
                if (!gateway.isAlive()) {
                    throw new IOException(Files.readString(home.resolve("output")));
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
        return session;
    }

    private JsonNode send(String method, String path, Object body)
            throws IOException, InterruptedException {
        HttpRequest.BodyPublisher content =
                body == null
                        ? HttpRequest.BodyPublishers.noBody()
                        : HttpRequest.BodyPublishers.ofString(json.writeValueAsString(body));
        HttpResponse<String> response =
                http.send(
                        HttpRequest.newBuilder(address.resolve(path))
                                .method(method, content)
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
        return json.readTree(response.body());
    }

    @Override
    public void close() {
        gateway.destroyForcibly().onExit().join();
    }
}
