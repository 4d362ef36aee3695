package io.github.flinkvariant.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs bash commands in a directory, with the given directory first on the PATH. */
final class Shell {
    static final Path PROJECT = Path.of(System.getProperty("project.root"));

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();

    Shell(Path directory, Path bin) {
        this.directory = directory;
        environment.put("PATH", bin + File.pathSeparator + System.getenv("PATH"));
        environment.put("LC_ALL", "C");
        // These runs are short, so the optimizing compiler costs more than it gains.
        environment.put(
                "FLINK_VARIANT_JAVA_OPTS",
                "-Xmx512m -XX:TieredStopAtLevel=1 -Duser.home=. -Djava.io.tmpdir=.tmp");
    }

    Outcome run(String command) throws IOException, InterruptedException {
        Process process = start(command);
        try {
            process.getOutputStream().close();
            return await(process);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    Process start(String command) throws IOException {
        Files.createDirectories(directory.resolve(".tmp"));
        // From a file, as this process's locale may not be able to pass it as an argument.
        Path script = Files.writeString(directory.resolve(".command"), command);
        ProcessBuilder builder = new ProcessBuilder("bash", script.toString());
        builder.environment().putAll(environment);
        return builder.directory(directory.toFile())
                .redirectOutput(directory.resolve(".out").toFile())
                .redirectError(directory.resolve(".err").toFile())
                .start();
    }

    Outcome await(Process process) throws IOException, InterruptedException {
        return new Outcome(
                process.waitFor(),
                Files.readString(directory.resolve(".out")),
                Files.readString(directory.resolve(".err")));
    }
}
