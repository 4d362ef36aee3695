package io.github.flinkvariant.internal.connector.sink;

import java.io.File;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ReadableConfig;

/** Where a sink's rows may wait on the disk. The first directory that a worker has is used. */
public record SpillDirectories(List<String> paths) implements Serializable {
    /** Flink's temporary directories. A sink's writer cannot ask its TaskManager for them. */
    public static SpillDirectories of(ReadableConfig configuration) {
        return new SpillDirectories(
                List.of(
                        ConfigurationUtils.splitPaths(
                                configuration.getOptional(CoreOptions.TMP_DIRS).orElse(""))));
    }

    File choose() {
        return paths.stream()
                .map(File::new)
                .filter(File::isDirectory)
                .findFirst()
                .orElseGet(() -> new File(System.getProperty("java.io.tmpdir")));
    }
}
