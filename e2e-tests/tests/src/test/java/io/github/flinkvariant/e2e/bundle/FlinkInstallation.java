package io.github.flinkvariant.e2e.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars of one Flink release, whose programs start as its scripts would start them. */
record FlinkInstallation(List<String> jars) {
    private static final Path ROOT = Path.of(System.getProperty("project.root"));
    private static final Pattern NEIGHBOUR =
            Pattern.compile("flink-sql-parquet-|flink-sql-connector-kafka-|hadoop-client-");

    private static final String CONFIGURATION =
            """
            execution.target: local
            parallelism.default: 1
            table.exec.resource.default-parallelism: 1
            rest.address: 127.0.0.1
            rest.bind-address: 127.0.0.1
            jobmanager.rpc.address: 127.0.0.1
            jobmanager.bind-host: 127.0.0.1
            taskmanager.host: 127.0.0.1
            taskmanager.bind-host: 127.0.0.1
            security.delegation.tokens.enabled: false
            sql-gateway.endpoint.rest.address: 127.0.0.1
            sql-gateway.endpoint.rest.bind-address: 127.0.0.1
            """;

    static Path bundle() {
        return jar("flink-variant-bundle");
    }

    static Path jar(String module) {
        String name = module + "-" + System.getProperty("project.version") + ".jar";
        return ROOT.resolve(module).resolve("target").resolve(name);
    }

    /** The bundle, and the jars that the Iceberg catalog needs beside it. */
    static List<String> icebergJars() throws IOException {
        Path list = ROOT.resolve("e2e-tests/peers/flink-iceberg/target/classpath.txt");
        Pattern needed =
                Pattern.compile("(flink-variant-(bundle|iceberg)|iceberg-flink|sqlite-jdbc)-.*");
        return Stream.of(Files.readString(list).split(File.pathSeparator))
                .filter(jar -> needed.matcher(new File(jar).getName()).matches())
                .toList();
    }

    /** Flink alone: no bundle and no Hadoop. */
    static FlinkInstallation stock(String version) throws IOException {
        return new FlinkInstallation(
                allJars(version).filter(jar -> !NEIGHBOUR.matcher(jar).find()).toList());
    }

    /** With the bundle, Flink's own Parquet and Kafka jars and Hadoop in its lib directory. */
    static FlinkInstallation crowded(String version) throws IOException {
        return new FlinkInstallation(
                Stream.concat(allJars(version), Stream.of(bundle().toString())).toList());
    }

    private static Stream<String> allJars(String version) throws IOException {
        Path list = ROOT.resolve("e2e-tests/flink-versions/" + version + "/target/classpath.txt");
        return Stream.of(Files.readString(list).split(File.pathSeparator));
    }

    /** Starts a program in {@code home}, which receives all its files and its {@code output}. */
    Process start(Path home, String mainClass, String... arguments) throws IOException {
        Files.writeString(home.resolve("config.yaml"), CONFIGURATION);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.add("--add-opens=java.base/java.util=ALL-UNNAMED");
        command.addAll(List.of("-Duser.home=" + home, "-Djava.io.tmpdir=" + home));
        command.addAll(List.of("-cp", String.join(File.pathSeparator, jars), mainClass));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().put("FLINK_CONF_DIR", home.toString());
        return builder.redirectErrorStream(true)
                .redirectOutput(home.resolve("output").toFile())
                .start();
    }
}
