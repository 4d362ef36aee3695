package io.github.flinkvariant.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the manual's {@code flink run} commands, with Flink's client in place of its start script.
 */
record FlinkClient(Map<String, String> settings, Path directory) {
    private static final Path PEER =
            Path.of(System.getProperty("project.root"), "e2e-tests/peers/flink-cluster/target");

    private static final String START =
            "exec \"$JAVA\" -XX:TieredStopAtLevel=1 --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED org.apache.flink.client.cli.CliFrontend run";

    /** {@code artifact} is the job's jar, which the command names without a version. */
    void run(String command, String artifact) throws IOException, InterruptedException {
        List<String> jars =
                new ArrayList<>(
                        List.of(
                                Files.readString(PEER.resolve("classpath.txt"))
                                        .split(File.pathSeparator)));
        String jobJar =
                jars.stream()
                        .filter(jar -> new File(jar).getName().startsWith(artifact))
                        .findAny()
                        .orElseThrow();
        jars.remove(jobJar);

        List<String> config =
                new ArrayList<>(List.of("rest.address: 127.0.0.1", "execution.target: remote"));
        settings.forEach((key, value) -> config.add(key + ": " + value));
        Files.write(directory.resolve("config.yaml"), config);

        Path log = directory.resolve("client.log");
        ProcessBuilder client =
                new ProcessBuilder(
                        "bash",
                        "-c",
                        command.replace("flink run", START).replace(artifact + ".jar", "\"$JAR\""));
        client.environment()
                .putAll(
                        Map.of(
                                "JAVA",
                                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                                "CLASSPATH",
                                String.join(File.pathSeparator, jars),
                                "JAR",
                                jobJar,
                                "FLINK_PLUGINS_DIR",
                                PEER.resolve("plugins").toString(),
                                "FLINK_CONF_DIR",
                                directory.toString()));
        Process process = client.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            int status = process.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
