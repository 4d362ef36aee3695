package io.github.flinkvariant.e2e.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** What the queries ask of a data set: a path to group by, and a value to look for at another. */
record Probes(String groupPath, String filterPath, String filterType, String filterLiteral) {
    private static final int IDEAL_GROUPS = 10;

    /** The filter looks for the value of the first record that has one. */
    static Probes of(String groupPath, String filterPath, List<String> records) {
        JsonNode value = valuesByPath(records).getOrDefault(filterPath, List.of()).get(0);
        return value.isIntegralNumber()
                ? new Probes(groupPath, filterPath, "BIGINT", value.asText())
                : new Probes(groupPath, filterPath, "STRING", Sql.literal(value.asText()));
    }

    /**
     * Picks among the paths that hold only strings or only integers, in at least half of the
     * records: the one nearest to ten distinct values to group by, and the most varied to filter.
     * They lead only through objects, so that VARIANT_SET can follow them in every record.
     */
    static Probes choose(List<String> records) {
        Set<String> deadEnds = new HashSet<>();
        walk(
                records,
                (path, node) -> {
                    if (!node.isObject()) {
                        deadEnds.add(path + ".");
                    }
                });
        Map<String, Long> distinct = new TreeMap<>();
        valuesByPath(records)
                .forEach(
                        (path, values) -> {
                            if (haveOneType(values)
                                    && values.size() * 2 >= records.size()
                                    && deadEnds.stream().noneMatch(path::startsWith)) {
                                distinct.put(path, values.stream().distinct().count());
                            }
                        });
        if (distinct.isEmpty()) {
            throw new IllegalArgumentException(
                    "The records share no string or integer field to query");
        }
        Comparator<Map.Entry<String, Long>> byDistance =
                Comparator.comparingDouble(
                        path -> Math.abs(Math.log((double) path.getValue() / IDEAL_GROUPS)));
        return of(
                Collections.min(distinct.entrySet(), byDistance).getKey(),
                Collections.max(distinct.entrySet(), Map.Entry.comparingByValue()).getKey(),
                records);
    }

    private static boolean haveOneType(List<JsonNode> values) {
        return values.stream().allMatch(JsonNode::isTextual)
                || values.stream()
                        .allMatch(value -> value.isIntegralNumber() && value.canConvertToLong());
    }

    /** The path that most often holds an array. */
    static String arrayPath(List<String> records) {
        Comparator<Map.Entry<String, List<JsonNode>>> byArrays =
                Comparator.comparingLong(
                        path -> path.getValue().stream().filter(JsonNode::isArray).count());
        return Collections.max(valuesByPath(records).entrySet(), byArrays).getKey();
    }

    private static Map<String, List<JsonNode>> valuesByPath(List<String> records) {
        Map<String, List<JsonNode>> values = new TreeMap<>();
        walk(
                records,
                (path, node) -> {
                    if (!node.isNull()) {
                        values.computeIfAbsent(path, key -> new ArrayList<>()).add(node);
                    }
                });
        return values;
    }

    private static void walk(List<String> records, BiConsumer<String, JsonNode> visitor) {
        records.forEach(record -> walk("$", JsonText.parse(record), visitor));
    }

    /** Keeps to the keys that no engine's path syntax has to quote. */
    private static void walk(String path, JsonNode node, BiConsumer<String, JsonNode> visitor) {
        visitor.accept(path, node);
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (field.getKey().matches("[A-Za-z_]\\w*")) {
                walk(path + "." + field.getKey(), field.getValue(), visitor);
            }
        }
    }
}
