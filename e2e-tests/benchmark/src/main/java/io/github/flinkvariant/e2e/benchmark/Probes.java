package io.github.flinkvariant.e2e.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
     */
    static Probes choose(List<String> records) {
        Map<String, Long> distinct = new TreeMap<>();
        valuesByPath(records)
                .forEach(
                        (path, values) -> {
                            boolean oneType =
                                    values.stream().allMatch(JsonNode::isTextual)
                                            || values.stream()
                                                    .allMatch(
                                                            value ->
                                                                    value.isIntegralNumber()
                                                                            && value
                                                                                    .canConvertToLong());
                            if (oneType && values.size() * 2 >= records.size()) {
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

    /** The path that most often holds an array. */
    static String arrayPath(List<String> records) {
        Comparator<Map.Entry<String, List<JsonNode>>> byArrays =
                Comparator.comparingLong(
                        path -> path.getValue().stream().filter(JsonNode::isArray).count());
        return Collections.max(valuesByPath(records).entrySet(), byArrays).getKey();
    }

    private static Map<String, List<JsonNode>> valuesByPath(List<String> records) {
        Map<String, List<JsonNode>> values = new TreeMap<>();
        records.forEach(record -> collect("$", JsonText.parse(record), values));
        return values;
    }

    /** Keeps to the keys that no engine's path syntax has to quote. */
    private static void collect(String path, JsonNode node, Map<String, List<JsonNode>> values) {
        if (!node.isNull()) {
            values.computeIfAbsent(path, key -> new ArrayList<>()).add(node);
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (field.getKey().matches("[A-Za-z_]\\w*")) {
                collect(path + "." + field.getKey(), field.getValue(), values);
            }
        }
    }
}
