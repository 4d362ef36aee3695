package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.inspect.ColumnSurvey.Entry;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.connector.table.SqlText;
import io.github.flinkvariant.path.PathStep;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A computed column for each common path that leads to a single scalar. */
final class ComputedColumns {
    private static final Set<String> NUMBERS =
            Set.of(TypeNames.BIGINT, TypeNames.DECIMAL, TypeNames.DOUBLE);

    private ComputedColumns() {}

    /** The expression for each name. */
    static Map<String, String> of(Survey survey, Lake lake) throws IOException {
        List<ColumnSurvey> columns =
                survey.columns().stream().filter(ColumnSurvey::isTopLevel).toList();
        Set<String> taken = new HashSet<>(lake.partitionKeys());
        columns.forEach(column -> taken.add(column.name()));
        Map<String, String> expressions = new LinkedHashMap<>();
        for (ColumnSurvey column : columns) {
            // A top-level field gets its own name first, or `a_b` could stand for $.a.b beside it.
            List<Entry> entries =
                    column.entries().stream()
                            .filter(ComputedColumns::isCommonScalar)
                            .sorted(Comparator.comparing(entry -> !isNamedExactly(entry)))
                            .toList();
            // One 19.99 outside the sample would be NULL as a BIGINT. A STRING holds anything.
            List<Entry> narrow =
                    entries.stream()
                            .filter(entry -> !type(entry.node()).equals(TypeNames.STRING))
                            .toList();
            if (!narrow.isEmpty()) {
                column.addTypesOfAllRows(survey.root(), narrow);
            }
            for (Entry entry : entries) {
                expressions.put(
                        freeName(entry, taken),
                        "TRY_VARIANT_GET_EXACT(%s, %s, '%s')"
                                .formatted(
                                        SqlText.identifier(column.name()),
                                        SqlText.literal(entry.path().toString()),
                                        type(entry.node())));
            }
        }
        return expressions;
    }

    private static boolean isCommonScalar(Entry entry) {
        Set<String> types = entry.node().seenTypes().keySet();
        return entry.presence() >= ColumnSurvey.COMMON
                && entry.path().isSingular()
                && !Set.of(TypeNames.OBJECT, TypeNames.ARRAY).containsAll(types);
    }

    /** The type that holds every value read. */
    private static String type(PathNode node) {
        Set<String> types = node.seenTypes().keySet();
        if (!NUMBERS.containsAll(types)) {
            boolean oneSqlType = types.size() == 1 && !types.contains(TypeNames.UUID);
            return oneSqlType ? types.iterator().next() : TypeNames.STRING;
        }
        if (types.contains(TypeNames.DOUBLE)) {
            return TypeNames.DOUBLE;
        }
        return types.contains(TypeNames.DECIMAL) || node.largestScale() > 0
                ? "DECIMAL(38, " + node.largestScale() + ")"
                : TypeNames.BIGINT;
    }

    private static boolean isNamedExactly(Entry entry) {
        return entry.path().steps().equals(List.of(new PathStep.Key(stem(entry))));
    }

    private static String stem(Entry entry) {
        String joined =
                entry.path().steps().stream()
                        .map(step -> ((PathStep.Key) step).name())
                        .collect(Collectors.joining("_"))
                        .replaceAll("[^\\p{L}\\p{N}_]+", "_");
        // Flink's parser takes no name of more than 256 characters.
        return joined.isEmpty() ? "value" : joined.replaceFirst("^(.{100}).+", "$1");
    }

    private static String freeName(Entry entry, Set<String> taken) {
        String stem = stem(entry);
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }
}
