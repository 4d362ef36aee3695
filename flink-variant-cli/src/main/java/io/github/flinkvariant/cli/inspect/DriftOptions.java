package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The options that ask for drift, and say what its periods are. */
final class DriftOptions {
    private static final String SNAPSHOT = "snapshot";
    private static final Map<String, ChronoUnit> FILE_TIMES =
            new TreeMap<>(Map.of("file-day", ChronoUnit.DAYS, "file-hour", ChronoUnit.HOURS));

    @Option(
            names = "--by",
            required = true,
            paramLabel = "PERIOD",
            order = 30,
            description =
                    "Show when paths appeared, vanished or changed type: by partition keys, such as dt or dt,hour, or by file-day, file-hour or snapshot.")
    String by = "";

    @Option(
            names = "--last",
            paramLabel = "COUNT",
            order = 31,
            description = "Read only this many periods, the newest.")
    int last = Integer.MAX_VALUE;

    List<Period> periods(Lake lake, ZoneId zone, Console console) {
        ChronoUnit unit = FILE_TIMES.get(by);
        if (unit != null) {
            return newest(Period.ofFileTimes(lake.files(), unit, zone));
        }
        Map<DataFile, Map<String, @Nullable String>> partitions = new LinkedHashMap<>();
        lake.files().forEach(file -> partitions.put(file, Lake.partitionOf(file)));
        return byPartition(partitions, FILE_TIMES.keySet(), console);
    }

    List<Period> periods(SnapshotFiles table, Console console) {
        return by.equals(SNAPSHOT)
                ? newest(table.bySnapshot())
                : byPartition(table.partitions(), Set.of(SNAPSHOT), console);
    }

    private List<Period> byPartition(
            Map<DataFile, Map<String, @Nullable String>> partitions,
            Set<String> otherChoices,
            Console console) {
        Set<String> choices = new LinkedHashSet<>();
        partitions.values().forEach(partition -> choices.addAll(partition.keySet()));
        List<String> keys = List.of(by.split(",", -1));
        if (!choices.containsAll(keys)) {
            choices.addAll(otherChoices);
            throw new CommandException(
                    "Cannot compare by %s. Here, --by takes %s."
                            .formatted(Excerpts.quote(by), String.join(", ", choices)),
                    null,
                    ExitCode.USAGE);
        }
        List<Period> periods = Period.ofPartitions(partitions, keys);
        int leftOut =
                partitions.size()
                        - periods.stream().mapToInt(period -> period.files().size()).sum();
        if (leftOut > 0) {
            console.note(
                    "Left out %s without a value for %s."
                            .formatted(Units.count(leftOut, "file"), Excerpts.escape(by)));
        }
        return newest(periods);
    }

    private List<Period> newest(List<Period> periods) {
        if (last < 2) {
            throw new CommandException("--last needs at least 2 periods to compare.");
        }
        List<Period> withFiles =
                periods.stream().filter(period -> !period.files().isEmpty()).toList();
        return withFiles.subList(Math.max(0, withFiles.size() - last), withFiles.size());
    }
}
