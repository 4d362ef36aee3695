package io.github.flinkvariant.e2e.report;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** How many times better one engine did than the best of its rivals. Above 1, it is ahead. */
record Ratio(String label, String engine, List<String> rivals) {
    static final String OURS = "flink-variant";
    static final List<String> PEERS = List.of("Spark", "DuckDB", "Iceberg", "Paimon");

    static Ratio to(String rival) {
        return new Ratio("÷ " + rival, OURS, List.of(rival));
    }

    /** Empty where either side has no figure. */
    OptionalDouble in(List<Result> row) {
        OptionalDouble ours = scores(row, List.of(engine)).max();
        OptionalDouble best = scores(row, rivals).max();
        return ours.isPresent() && best.isPresent()
                ? OptionalDouble.of(ours.getAsDouble() / best.getAsDouble())
                : OptionalDouble.empty();
    }

    private static DoubleStream scores(List<Result> row, List<String> engines) {
        return row.stream()
                .filter(
                        result ->
                                result.failure() == null
                                        && engines.contains(result.cell().engine()))
                .mapToDouble(
                        result ->
                                result.cell().table() == Table.SIZE
                                        ? 1 / result.figure()
                                        : result.figure());
    }
}
