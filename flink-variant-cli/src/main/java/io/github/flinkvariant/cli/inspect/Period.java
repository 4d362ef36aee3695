package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Files that are one step in a lake's history: a partition, a day of writing, or a snapshot. */
record Period(String name, List<DataFile> files) {
    /** So that {@code hour=9} comes before {@code hour=10}. */
    private static final Comparator<String> VALUE_ORDER =
            Comparator.comparing((String value) -> value.matches("[0-9]+") ? value.length() : 0)
                    .thenComparing(Comparator.naturalOrder());

    /** By the days or hours in which the files were last written. */
    static List<Period> ofFileTimes(List<DataFile> files, ChronoUnit unit, ZoneId zone) {
        Map<LocalDateTime, List<DataFile>> byTime = new TreeMap<>();
        for (DataFile file : files) {
            LocalDateTime time =
                    LocalDateTime.ofInstant(Instant.ofEpochMilli(file.modified()), zone);
            byTime.computeIfAbsent(time.truncatedTo(unit), first -> new ArrayList<>()).add(file);
        }
        List<Period> periods = new ArrayList<>();
        byTime.forEach(
                (time, written) ->
                        periods.add(
                                new Period(
                                        unit == ChronoUnit.DAYS
                                                ? time.toLocalDate().toString()
                                                : time.toString(),
                                        written)));
        return periods;
    }

    /**
     * By the values of some partition keys. Files with a NULL there have no place in the order, and
     * are left out.
     *
     * @param partitions the value of each key, for each file
     */
    static List<Period> ofPartitions(
            Map<DataFile, Map<String, @Nullable String>> partitions, List<String> keys) {
        Map<String[], List<DataFile>> byValues =
                new TreeMap<>((a, b) -> Arrays.compare(a, b, VALUE_ORDER));
        partitions.forEach(
                (file, partition) -> {
                    String[] values =
                            keys.stream()
                                    .map(partition::get)
                                    .filter(Objects::nonNull)
                                    .toArray(String[]::new);
                    if (values.length == keys.size()) {
                        byValues.computeIfAbsent(values, first -> new ArrayList<>()).add(file);
                    }
                });
        List<Period> periods = new ArrayList<>();
        byValues.forEach(
                (values, files) -> periods.add(new Period(String.join("/", values), files)));
        return periods;
    }
}
