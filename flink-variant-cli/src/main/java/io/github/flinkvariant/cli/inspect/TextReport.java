package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.TextTable;
import io.github.flinkvariant.cli.console.TextTable.Column;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.cli.inspect.ColumnSurvey.Entry;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.path.PathStep;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A survey for people: the files, a tree of paths, and what deserves attention. */
record TextReport(Survey survey, @Nullable Upkeep upkeep, PrintWriter out) {
    private static final int BAR_WIDTH = 10;
    private static final int MAX_FINDINGS = 10;

    void print() {
        int files = survey.fileSizes().size();
        out.printf(
                "%s in %s, %s%n",
                Units.count(survey.rows(), "row"),
                Units.count(files, "file"),
                Units.bytes(survey.bytes()));
        if (files > 1) {
            out.printf(
                    "File sizes: smallest %s, median %s, largest %s%n",
                    Units.bytes(survey.smallestFile()),
                    Units.bytes(survey.medianFile()),
                    Units.bytes(survey.largestFile()));
        }
        if (upkeep != null) {
            upkeep.lines().forEach(out::println);
        }
        out.println();
        printTree();
        printFindings("Common, but not shredded", notShredded());
        printFindings("Files disagree", disagreements());
    }

    private void printTree() {
        TextTable table =
                new TextTable(
                        out,
                        List.of(
                                new Column("path", false),
                                new Column("type", false),
                                new Column("present", false),
                                new Column("in value", true),
                                new Column("size", true)));
        for (ColumnSurvey column : survey.columns()) {
            List<Entry> entries = column.entries();
            table.add(
                    List.of(
                            column.name(),
                            String.join(" or ", column.filesByType().keySet()),
                            entries.isEmpty() ? "" : presence(entries.get(0)),
                            entries.isEmpty() ? "" : fallback(entries.get(0)),
                            Units.bytes(column.bytes())));
            entries.stream().skip(1).map(TextReport::cells).forEach(table::add);
        }
        table.flush();
        survey.columns().stream()
                .filter(column -> column.sampledRows() > 0 && column.sampledRows() < survey.rows())
                .findFirst()
                .ifPresent(
                        column ->
                                out.printf(
                                        "%nPresence is from a sample of %s.%n",
                                        Units.count(column.sampledRows(), "row")));
    }

    private static List<String> cells(Entry entry) {
        StringBuilder label = new StringBuilder();
        int last = entry.branches().size() - 1;
        for (boolean goesOn : entry.branches().subList(0, last)) {
            label.append(goesOn ? "│  " : "   ");
        }
        PathStep step = entry.path().steps().get(last);
        label.append(entry.branches().get(last) ? "├─ " : "└─ ");
        label.append(step.toString().replaceFirst("^\\.", ""));
        return List.of(
                label.toString(),
                entry.node().type(),
                presence(entry),
                fallback(entry),
                entry.node().bytes() == 0 ? "" : Units.bytes(entry.node().bytes()));
    }

    private static String presence(Entry entry) {
        return "%s %4s"
                .formatted(Units.bar(entry.presence(), BAR_WIDTH), Units.percent(entry.presence()));
    }

    private static String fallback(Entry entry) {
        if (entry.node().filesByType().isEmpty()) {
            return "all";
        }
        OptionalDouble share = entry.node().fallbackShare();
        return share.isPresent() ? Units.percent(share.getAsDouble()) : "";
    }

    private List<String> notShredded() {
        List<String> findings = new ArrayList<>();
        for (ColumnSurvey column : survey.columns()) {
            for (Entry entry : column.entries()) {
                if (entry.isCommonButNotShredded()) {
                    findings.add(
                            "%s: %s in %s of the rows"
                                    .formatted(
                                            name(column, entry),
                                            entry.node().type(),
                                            Units.percent(entry.presence())));
                }
            }
        }
        return findings;
    }

    private List<String> disagreements() {
        List<String> findings = new ArrayList<>();
        for (ColumnSurvey column : survey.columns()) {
            compare(
                    column.name(),
                    column.filesByType(),
                    survey.fileSizes().size(),
                    "missing",
                    findings);
            for (Entry entry : column.entries()) {
                compare(
                        name(column, entry),
                        entry.node().filesByType(),
                        column.variantFiles(),
                        "not shredded",
                        findings);
            }
        }
        return findings;
    }

    private static void compare(
            String name,
            Map<String, Integer> byType,
            int files,
            String otherwise,
            List<String> out) {
        int others = files - byType.values().stream().mapToInt(Integer::intValue).sum();
        if (byType.size() + Math.min(1, others) > 1) {
            StringJoiner finding = new StringJoiner(", ", name + ": ", "");
            byType.forEach(
                    (type, count) -> finding.add(type + " in " + Units.count(count, "file")));
            if (others > 0) {
                finding.add(otherwise + " in " + Units.count(others, "file"));
            }
            out.add(finding.toString());
        }
    }

    private static String name(ColumnSurvey column, Entry entry) {
        return column.name() + ":" + entry.path();
    }

    private void printFindings(String heading, List<String> findings) {
        if (findings.isEmpty()) {
            return;
        }
        out.printf("%n%s:%n", heading);
        findings.stream()
                .limit(MAX_FINDINGS)
                .forEach(finding -> out.println("  " + Excerpts.escape(finding)));
        if (findings.size() > MAX_FINDINGS) {
            out.println("  and " + (findings.size() - MAX_FINDINGS) + " more; --json has all");
        }
    }
}
