package io.github.flinkvariant.cli.sql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.client.cli.CliClient;
import org.apache.flink.table.client.gateway.Executor;
import org.apache.flink.table.client.gateway.SingleSessionManager;
import org.apache.flink.table.gateway.SqlGateway;
import org.apache.flink.table.gateway.service.context.DefaultContext;

/**
 * Flink's SQL Client, put together from its parts. Its own main class needs Flink's Python jar, and
 * looks for a port on all interfaces.
 */
final class InteractiveClient {
    private static final String ENDPOINT = "sql-gateway.endpoint.rest.";

    private InteractiveClient() {}

    /** Returns when the user quits. */
    static void open(Configuration configuration, List<String> setUp) throws Exception {
        InetSocketAddress address = freeLoopbackAddress();
        configuration.setString(ENDPOINT + "address", address.getHostString());
        configuration.setString(ENDPOINT + "bind-address", address.getHostString());
        configuration.setString(ENDPOINT + "port", Integer.toString(address.getPort()));
        DefaultContext context = new DefaultContext(configuration, List.of());
        Path history = Path.of(System.getProperty("user.home"), ".flink-sql-history");

        SqlGateway gateway = new SqlGateway(configuration, new SingleSessionManager(context));
        gateway.start();
        try (Executor executor = Executor.create(context, address, "flink-variant");
                CliClient client =
                        new CliClient(CliClient.DEFAULT_TERMINAL_FACTORY, executor, history)) {
            setUp.forEach(executor::configureSession);
            client.executeInInteractiveMode();
        } finally {
            gateway.stop();
        }
    }

    private static InetSocketAddress freeLoopbackAddress() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket probe = new ServerSocket(0, 1, loopback)) {
            return new InetSocketAddress(loopback.getHostAddress(), probe.getLocalPort());
        }
    }
}
