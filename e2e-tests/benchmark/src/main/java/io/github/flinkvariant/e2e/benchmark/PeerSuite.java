package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** DuckDB and Spark query single paths, in our files and in their own. */
record PeerSuite(Session session, Dataset dataset) {
    private static final int SAMPLED_RECORDS = 5000;
    private static final int PATHS = 6;

    /** Faster queries read more copies, or their time would be that of opening a file. */
    private static final double LEAST_SECONDS = 1;

    private static final int MOST_INPUTS = 50;

    /** How Spark's plan shows a scan that takes paths out of the Variant. */
    private static final String PUSHED_INTO_SCAN = "(?s).*ReadSchema: struct<v:struct<0:.*";

    void run() throws Exception {
        Query[] queries =
                CommonPaths.queries(dataset.records(SAMPLED_RECORDS), PATHS).toArray(Query[]::new);
        for (SqlEngine engine : List.of(DuckDb.TWO_PASSES, Spark.PARSE_JSON)) {
            Scan own = new Scan(session, dataset, engine);
            speed(Table.OWN_FILES, own, queries);
            speed(Table.OUR_FILES, new Scan(session, dataset, engine, Flink.BATCH), queries);
            if (Files.exists(Path.of("/proc/self/io"))) {
                pruning(own, queries[0]);
            }
        }
    }

    private void speed(String column, Scan scan, Query[] queries) throws Exception {
        Cell cell = new Cell(Table.ON_OUR_FILES, dataset.label(), scan.engine().name(), column);
        session.measure(
                cell,
                scan.engine().peer(),
                peer -> {
                    Stopwatch.Work trial = scan.on(dataset.repeats(), queries);
                    session.stopwatch.warmUpOnce(peer, QuerySuite.class, trial);
                    double seconds = session.stopwatch.time(peer, 0, trial).wallSeconds();
                    int inputs = (int) Math.min(MOST_INPUTS, Math.ceil(LEAST_SECONDS / seconds));
                    int copies = inputs * dataset.repeats();
                    double megabytes = scan.megabytes(copies);
                    Stopwatch.Work work = scan.on(copies, queries);
                    Cost cost =
                            session.stopwatch.net(
                                    peer,
                                    queries.length * megabytes / 1e3,
                                    work,
                                    scan.empty(queries));
                    return Session.rate(cell, cost, "up to " + MOST_INPUTS + " copies");
                });
    }

    /** Checks that Spark's pushdown is on, and shows how much of its files an engine reads. */
    private void pruning(Scan scan, Query query) throws Exception {
        SqlEngine engine = scan.engine();
        Cell cell = new Cell(Table.PRUNING, dataset.label(), engine.name());
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    if (engine instanceof Spark) {
                        String sql = query.sql(engine, engine.table(peer, scan.files()));
                        String plan = peer.sql("EXPLAIN " + sql).toString();
                        session.check(true, "pushdown");
                        session.check(plan.matches(PUSHED_INTO_SCAN), "pushdown");
                    }
                    Stopwatch.Work work = scan.on(1, query);
                    long before = peer.bytesRead();
                    work.run();
                    double read = peer.bytesRead() - before;
                    double percent = 100 * read / DataFiles.bytesUnder(scan.files());
                    return new Result(cell, percent, 0, "the first of those paths", null);
                });
    }
}
