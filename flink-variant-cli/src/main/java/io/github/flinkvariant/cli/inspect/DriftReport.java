package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.TextTable;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes that a {@link Drift} has found, for people and for scripts. */
record DriftReport(String by, List<Drift.Read> periods, List<Drift.Finding> findings) {
    long changesInLastPeriod() {
        return findings.stream()
                .filter(finding -> finding.change().period() == periods.size() - 1)
                .count();
    }

    void printText(PrintWriter out) {
        if (!findings.isEmpty()) {
            TextTable table =
                    new TextTable(
                            out,
                            Stream.of(by, "path", "change", "type")
                                    .map(heading -> new TextTable.Column(heading, false))
                                    .toList());
            for (Drift.Finding finding : findings) {
                Change change = finding.change();
                table.add(
                        List.of(
                                periods.get(change.period()).name(),
                                finding.column() + ":" + change.path(),
                                change.kind(),
                                Stream.of(change.before(), change.after())
                                        .filter(Objects::nonNull)
                                        .collect(Collectors.joining(" -> "))));
            }
            table.flush();
            out.println();
        }
        out.printf(
                "%s in %s, from %s to %s. The last has %s.%n",
                Units.count(findings.size(), "change"),
                Units.count(periods.size(), "period"),
                Excerpts.escape(periods.get(0).name()),
                Excerpts.escape(periods.get(periods.size() - 1).name()),
                Units.count(changesInLastPeriod(), "change"));
    }

    String json() {
        JsonLine json = new JsonLine();
        json.put("by", by);
        json.put("changesInLastPeriod", changesInLastPeriod());
        json.putObjects(
                "periods",
                periods,
                period -> {
                    json.put("name", period.name());
                    json.put("rows", period.rows());
                });
        json.putObjects(
                "changes",
                findings,
                finding -> {
                    Change change = finding.change();
                    json.put("period", periods.get(change.period()).name());
                    json.put("column", finding.column());
                    json.put("path", change.path().toString());
                    json.put("change", change.kind());
                    json.put("before", change.before());
                    json.put("after", change.after());
                });
        return json.finish();
    }
}
