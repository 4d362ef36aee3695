package io.github.flinkvariant.e2e.report;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** How many times better one side of a row is than another. Above 1, the first is ahead. */
record Ratio(String label, Side first, Side second) {
    static final String OURS = "flink-variant";
    static final String[] PEERS = {"Spark", "DuckDB", "Iceberg", "Paimon"};

    static Ratio to(String rival) {
        return of("÷ " + rival, OURS, rival);
    }

    static Ratio of(String label, String engine, String... rivals) {
        return new Ratio(label, Side.of(engine), Side.of(rivals));
    }

    static Ratio byWallTime(String label, String engine, String rival) {
        return new Ratio(label, Side.byWallTime(engine), Side.byWallTime(rival));
    }

    /** CPU time over wall time. */
    static Ratio busyCores(String label, String engine) {
        return new Ratio(label, Side.byWallTime(engine), Side.of(engine));
    }

    /** False where flink-variant is compared with itself. */
    boolean hasRival() {
        return !second.engines.get(0).startsWith(OURS);
    }

    /** Empty where either side has no figure. */
    OptionalDouble in(List<Result> row) {
        OptionalDouble over = first.bestScore(row);
        OptionalDouble under = second.bestScore(row);
        return over.isPresent() && under.isPresent()
                ? OptionalDouble.of(over.getAsDouble() / under.getAsDouble())
                : OptionalDouble.empty();
    }

    /** The best of some engines, by one of their two figures. */
    record Side(List<String> engines, ToDoubleFunction<Result> figure) {
        static Side of(String... engines) {
            return new Side(List.of(engines), Result::figure);
        }

        static Side byWallTime(String engine) {
            return new Side(List.of(engine), Result::wallFigure);
        }

        OptionalDouble bestScore(List<Result> row) {
            Table.Unit unit = row.get(0).cell().table().unit;
            return row.stream()
                    .filter(result -> result.failure() == null)
                    .filter(result -> engines.contains(result.cell().engine()))
                    .mapToDouble(figure)
                    .map(unit::score)
                    .max();
        }
    }
}
