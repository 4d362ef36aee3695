package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.PeerException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times a process that is started for one job, from its start. */
record ColdStart(Session session) {
    /** Java cannot ask for the CPU time of a process that has ended. The shell can. */
    private static final String TIMED = "TIMEFORMAT='%R %U %S'; time \"$@\"";

    /** The collector and the heap that {@code bin/flink-variant} has, and all cores for Spark. */
    private static final List<String> PEER_OPTIONS =
            List.of("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50", "-Dspark.master=local[*]");

    /** Runs {@code bin/flink-variant} to its end. */
    Outcome command(Object... arguments) throws Exception {
        Path launcher = Path.of(System.getProperty("project.root", "."), "bin/flink-variant");
        List<String> command =
                new ArrayList<>(List.of("bash", "-c", TIMED, "time", launcher.toString()));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        Path printed = session.outputs.scratch();
        Path errors = session.outputs.scratch();
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process shell =
                builder.redirectOutput(printed.toFile()).redirectError(errors.toFile()).start();
        try {
            // Only for the time limit.
            session.stopwatch.time(session.peer(Peer.FLINK), 0, shell::waitFor);
        } finally {
            shell.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        List<String> notes = Files.readAllLines(errors);
        if (shell.exitValue() != 0) {
            throw new PeerException(String.join("\n", notes));
        }
        double[] seconds =
                Stream.of(notes.get(notes.size() - 1).replace(',', '.').split(" ", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray();
        return new Outcome(
                new Cost(1, seconds[1] + seconds[2], seconds[0]), Files.readString(printed));
    }

    /** Starts an engine's peer for a job. Its shutdown is not counted. */
    Cost peer(Engine engine, Job job) throws Exception {
        long start = System.nanoTime();
        try (Peer peer = Peer.start(engine.peer(), PEER_OPTIONS)) {
            if (engine instanceof DuckDb) {
                peer.sql("SET threads = " + Runtime.getRuntime().availableProcessors());
            }
            session.stopwatch.time(peer, 0, () -> job.runIn(peer));
            return new Cost(1, peer.cpuTime().toMillis() / 1e3, (System.nanoTime() - start) / 1e9);
        }
    }

    /** What a command cost, and its standard output. */
    record Outcome(Cost cost, String printed) {}

    /** Work for a new peer. */
    interface Job {
        void runIn(Peer peer) throws Exception;
    }
}
