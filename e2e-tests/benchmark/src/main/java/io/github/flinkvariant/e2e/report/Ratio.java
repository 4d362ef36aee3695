package io.github.flinkvariant.e2e.report;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How many times better an engine does than the best of its rivals. Above 1, it is ahead. */
record Ratio(String label, String engine, List<String> rivals) {
    static final String OURS = "flink-variant";
    static final String[] PEERS = {"Spark", "DuckDB", "Iceberg", "Paimon"};
    static final Ratio TO_FASTEST = of("÷ fastest peer", OURS, PEERS);

    static Ratio to(String rival) {
        return of("÷ " + rival, OURS, rival);
    }

    static Ratio of(String label, String engine, String... rivals) {
        return new Ratio(label, engine, List.of(rivals));
    }

    /** Empty where either side has no figure. */
    Optional<Estimate> in(List<Result> row) {
        return best(row, List.of(engine)).flatMap(score -> best(row, rivals).map(score::over));
    }

    /** Empty if the engine failed in a row, since the mean of the others would flatter it. */
    Optional<Estimate> meanOf(Collection<List<Result>> rows) {
        List<Estimate> ratios = rows.stream().flatMap(row -> in(row).stream()).toList();
        boolean complete = rows.stream().allMatch(row -> best(row, List.of(engine)).isPresent());
        return complete && !ratios.isEmpty()
                ? Optional.of(Estimate.geometricMean(ratios))
                : Optional.empty();
    }

    private static Optional<Estimate> best(List<Result> row, List<String> engines) {
        Table.Unit unit = row.get(0).cell().table().unit;
        return row.stream()
                .filter(result -> result.failure() == null)
                .filter(result -> engines.contains(result.cell().engine()))
                .map(result -> new Estimate(unit.score(result.figure()), result.spread()))
                .max(Comparator.comparingDouble(Estimate::value));
    }
}
