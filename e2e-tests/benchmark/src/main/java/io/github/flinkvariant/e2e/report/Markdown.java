package io.github.flinkvariant.e2e.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Writes results as Markdown tables whose columns line up, so that they also read in a terminal.
 */
public final class Markdown {
    private Markdown() {}

    public static String of(Results results) {
        return of(results, true);
    }

    /** For a page whose method gives the inputs, and whose readers need no check of the peers. */
    public static String brief(Results results) {
        return of(results, false);
    }

    private static String of(Results results, boolean whole) {
        StringBuilder text = new StringBuilder();
        for (Table table : Table.values()) {
            Map<String, List<Result>> rows = results.rows(table);
            if (!rows.isEmpty() && (whole || table != Table.PRUNING)) {
                text.append("### ").append(table.title).append("\n\n");
                text.append(table.unit.caption).append(".\n\n");
                text.append(grid(lines(table, rows))).append('\n');
                if (whole) {
                    text.append("Input: ").append(inputs(rows.values())).append(".\n\n");
                }
                if (rows.values().stream().flatMap(List::stream).anyMatch(Result::inexact)) {
                    text.append(Result.INEXACT).append(" Some values came back changed.\n\n");
                }
            }
        }
        return text.toString();
    }

    private static List<List<String>> lines(Table table, Map<String, List<Result>> rows) {
        List<String> engines =
                rows.values().stream()
                        .flatMap(List::stream)
                        .map(result -> result.cell().engine())
                        .distinct()
                        .toList();
        List<String> header = new ArrayList<>(List.of("Data"));
        header.addAll(engines);
        table.ratios.forEach(ratio -> header.add(ratio.label()));
        List<List<String>> lines = new ArrayList<>(List.of(header));
        rows.forEach(
                (name, row) -> {
                    List<String> line =
                            new ArrayList<>(Collections.nCopies(1 + engines.size(), ""));
                    line.set(0, name);
                    row.forEach(
                            result ->
                                    line.set(
                                            1 + engines.indexOf(result.cell().engine()),
                                            result.text()));
                    for (Ratio ratio : table.ratios) {
                        line.add(bold(ratio.in(row)));
                    }
                    lines.add(line);
                });
        if (table.hasMean()) {
            List<String> line = new ArrayList<>(List.of("Geometric mean"));
            line.addAll(Collections.nCopies(engines.size(), ""));
            table.ratios.forEach(ratio -> line.add(bold(ratio.meanOf(rows.values()))));
            lines.add(line);
        }
        return lines;
    }

    private static String bold(Optional<Estimate> ratio) {
        return ratio.map(times -> "**" + times + "**").orElse("");
    }

    private static String grid(List<List<String>> lines) {
        int[] widths = new int[lines.get(0).size()];
        for (List<String> line : lines) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], line.get(column).length());
            }
        }
        StringBuilder grid = new StringBuilder();
        StringBuilder rule = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            rule.append('|').append("-".repeat(widths[column] + 1)).append(column == 0 ? '-' : ':');
        }
        for (List<String> line : lines) {
            for (int column = 0; column < widths.length; column++) {
                String layout = "| %" + (column == 0 ? "-" : "") + widths[column] + "s ";
                grid.append(String.format(layout, line.get(column)));
            }
            grid.append("|\n");
        }
        return grid.insert(grid.indexOf("\n") + 1, rule + "|\n").toString();
    }

    /** Each size of input with the engines and the data sets that had it, unless all did. */
    private static String inputs(Collection<List<Result>> rows) {
        List<Result> all =
                rows.stream()
                        .flatMap(List::stream)
                        .filter(result -> result.failure() == null)
                        .toList();
        StringJoiner text = new StringJoiner("; ").setEmptyValue("none measured");
        all.stream()
                .collect(groupingBy(Result::input, LinkedHashMap::new, toList()))
                .forEach(
                        (input, some) ->
                                text.add(
                                        input
                                                + names(" for ", Cell::engine, some, all)
                                                + names(" on ", Cell::dataset, some, all)));
        return text.toString();
    }

    private static String names(
            String preposition, Function<Cell, String> name, List<Result> some, List<Result> all) {
        List<String> names = some.stream().map(Result::cell).map(name).distinct().toList();
        boolean everyOne = all.stream().map(Result::cell).map(name).allMatch(names::contains);
        return everyOne ? "" : preposition + String.join(" / ", names);
    }
}
