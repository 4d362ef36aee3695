package io.github.flinkvariant.cli.embedded;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.PluginUtils;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine.Option;

/** The {@code -o} options of a command, over the settings of an embedded Flink. */
public final class Settings {
    private static final String LOOPBACK = "127.0.0.1";

    /**
     * What a subtask needs for the worst record: millions of tiny values, just within the limit.
     */
    private static final long HEAP_BYTES_PER_SUBTASK = 400 << 20;

    /** Keys that can only be a format's, with its prefix misspelt or left out. */
    private static final String FORMAT_KEY = "variant.*|shredding\\..*|fields\\..*|[^.]*";

    @Option(
            names = "-o",
            paramLabel = "KEY=VALUE",
            order = 90,
            description = "A format's option by its full key, or a Flink setting.")
    Map<String, String> given = new LinkedHashMap<>();

    /**
     * Builds the configuration, and sets up Flink's file systems with it.
     *
     * @param prefixes those of our own options that the command takes
     */
    public Configuration load(String... prefixes) throws IOException {
        for (String key : given.keySet()) {
            if (key.matches(FORMAT_KEY)
                    && List.of(prefixes).stream().noneMatch(own -> key.startsWith(own + "."))) {
                String hint =
                        " Here, a format's option starts with '"
                                + String.join(".' or '", prefixes)
                                + ".'.";
                throw new CommandException(
                        "Unknown option "
                                + Excerpts.quote(key)
                                + "."
                                + (prefixes.length == 0 ? "" : hint));
            }
        }
        Configuration configuration = Configuration.fromMap(defaults());
        configuration.addAll(GlobalConfiguration.loadConfiguration());
        given.forEach(configuration::setString);
        FileSystem.initialize(
                configuration, PluginUtils.createPluginManagerFromRootFolder(configuration));
        return configuration;
    }

    public static ZoneId timeZone(Configuration configuration) {
        TableConfig tables = TableConfig.getDefault();
        tables.addConfiguration(configuration);
        return tables.getLocalTimeZone();
    }

    /** Flink shuts down in the background, and would leave its files behind when we exit. */
    private static String temporaryDirectory() throws IOException {
        File directory = Files.createTempDirectory("flink-variant-").toFile();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(directory)));
        return directory.getPath();
    }

    /** A subtask for each processor, as far as the heap has room for them. */
    private static long defaultParallelism() {
        Runtime runtime = Runtime.getRuntime();
        long fitting = runtime.maxMemory() / HEAP_BYTES_PER_SUBTASK;
        return Math.max(1, Math.min(runtime.availableProcessors(), fitting));
    }

    private static Map<String, String> defaults() throws IOException {
        Map<String, String> defaults = new TreeMap<>();
        for (String key :
                List.of(
                        "rest.address",
                        "rest.bind-address",
                        "jobmanager.rpc.address",
                        "jobmanager.bind-host",
                        "taskmanager.host",
                        "taskmanager.bind-host")) {
            defaults.put(key, LOOPBACK);
        }
        String temporary = temporaryDirectory();
        defaults.put("io.tmp.dirs", temporary);
        defaults.put("web.tmpdir", temporary);
        defaults.put("execution.target", "local");
        defaults.put("execution.attached", "true");
        defaults.put("parallelism.default", "" + defaultParallelism());
        defaults.put("pipeline.object-reuse", "true");
        // The same input must give the same partitions on every machine.
        defaults.put("table.local-time-zone", "UTC");
        // Nothing here needs Kerberos, and looking for it slows the start.
        defaults.put("security.delegation.tokens.enabled", "false");
        // The REST endpoint would otherwise run any jar that another local user posts to it.
        defaults.put("web.submit.enable", "false");
        // A row of a query's result may hold values of the largest size.
        defaults.put("collect-sink.batch-size.max", "80mb");
        return defaults;
    }
}
