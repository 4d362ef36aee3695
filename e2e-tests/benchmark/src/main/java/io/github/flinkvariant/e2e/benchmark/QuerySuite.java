package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Analytic queries, with each engine on copies of its own files. */
record QuerySuite(Session session, Dataset dataset, Options options) {
    /** The first answer is taken as right, so a peer gives it. */
    private static final List<SqlEngine> ENGINES =
            List.of(DuckDb.TWO_PASSES, Flink.BATCH, Spark.PARSE_JSON);

    /** The most that a query reads, in full inputs. */
    private static final int MOST_INPUTS = 200;

    /** Each trial run reads this many times the copies of the one before. */
    private static final int GROWTH = 4;

    void run(Table table, String resource) throws Exception {
        for (Query query : Query.load(resource)) {
            if (query.dataset().equals(dataset.name())
                    && options.names.matcher(query.dataset() + " " + query.name()).find()) {
                compare(table, query);
            }
        }
    }

    /**
     * Trial runs warm each engine up, have all answer on one copy, and show how many copies each
     * reads in the time allowed. Spark has no say in the number that all then read. Nor has an
     * engine that needs longer for one copy, as the others' cost would be lost in that of a job.
     */
    private void compare(Table table, Query query) throws Exception {
        Map<SqlEngine, Integer> affordable = new LinkedHashMap<>();
        int shared = MOST_INPUTS * dataset.repeats();
        for (SqlEngine engine : ENGINES) {
            int most = shared;
            session.attempt(
                    cell(table, query, engine),
                    engine.peer(),
                    peer -> affordable.put(engine, trial(engine, query, most)));
            int copies = affordable.getOrDefault(engine, 0);
            if (copies > 0 && (!(engine instanceof Spark) || affordable.size() == 1)) {
                shared = copies;
            }
        }
        for (Map.Entry<SqlEngine, Integer> entry : affordable.entrySet()) {
            boolean fewer =
                    entry.getValue() == 0
                            || (options.shortSpark && entry.getKey() instanceof Spark);
            int copies = fewer ? Math.max(1, entry.getValue()) : shared;
            String input =
                    fewer
                            ? "fewer copies"
                            : "the copies that the slower of flink-variant and DuckDB reads in about %s s"
                                    .formatted(options.seconds);
            measure(cell(table, query, entry.getKey()), entry.getKey(), query, copies, input);
        }
    }

    /** Returns the number of copies, up to a limit, that the engine reads in the time allowed. */
    private int trial(SqlEngine engine, Query query, int most) throws Exception {
        Scan scan = new Scan(session, dataset, engine);
        Stopwatch stopwatch = session.stopwatch;
        Stopwatch.Work empty = scan.empty(query);
        stopwatch.warmUpOnce(scan.peer(), QuerySuite.class, scan.on(1, query));
        stopwatch.time(scan.peer(), 0, empty);
        double fixed = stopwatch.time(scan.peer(), 0, empty).wallSeconds();
        for (int copies = 1; ; copies = Math.min(copies * GROWTH, most)) {
            double seconds =
                    stopwatch.time(scan.peer(), 0, scan.on(copies, query)).wallSeconds() - fixed;
            // Many groups cost much for the first copy, and little for each further one.
            boolean enough =
                    seconds > options.seconds * (copies < GROWTH * GROWTH ? 1 : 1.0 / GROWTH);
            if (enough || copies == most) {
                return (int) Math.min(copies * options.seconds / Math.max(seconds, 1e-3), most);
            }
        }
    }

    private void measure(Cell cell, SqlEngine engine, Query query, int copies, String input)
            throws Exception {
        Scan scan = new Scan(session, dataset, engine);
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    double gigabytes = scan.megabytes(copies) / 1e3;
                    Cost cost =
                            session.stopwatch.net(
                                    peer, gigabytes, scan.on(copies, query), scan.empty(query));
                    System.err.printf("  %.2f CPU s for %.2f GB%n", cost.cpuSeconds(), gigabytes);
                    return Session.rate(cell, cost, input);
                });
    }

    private Cell cell(Table table, Query query, SqlEngine engine) {
        return new Cell(table, dataset.name(), query.name(), engine.name());
    }

    /** Which queries to run, for about how long, and whether Spark too keeps to that time. */
    record Options(Pattern names, double seconds, boolean shortSpark) {}
}
