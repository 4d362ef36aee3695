package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.engines.StockColumn;
import io.github.flinkvariant.e2e.engines.StockFlink;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Each engine queries its own files. A figure is the slope from one copy of them to several. */
final class QuerySuite {
    private static final String ON_SPARK_FILES = "flink-variant, Spark's files";
    private static final int COMPARED_RECORDS = 200;

    private final Session session;
    private final Dataset dataset;
    private final Probes probes;

    QuerySuite(Session session, Dataset dataset) throws IOException {
        this.session = session;
        this.dataset = dataset;
        this.probes = dataset.probes();
    }

    void run() throws Exception {
        Path full = dataset.full();
        Path fifth = dataset.fifth();
        for (Query query : List.of(Query.GROUP_BY, Query.FILTER)) {
            measure(query, Flink.BATCH, full, 4);
            measure(query, Spark.PARSE_JSON, full, 4);
            measure(query, DuckDb.TWO_PASSES, fifth, 20);
        }
        measure(Query.GROUP_BY, StockFlink.STRINGS, fifth, 2);
        measure(Query.GROUP_BY, new StockColumn(probes.groupPath()), full, 4);
        for (SqlEngine engine : List.of(Flink.BATCH, Spark.PARSE_JSON, DuckDb.TWO_PASSES)) {
            measure(Query.REBUILD, engine, fifth, 2);
        }
        Cell onSparkFiles = new Cell(Table.REBUILD, dataset.name(), ON_SPARK_FILES);
        measure(onSparkFiles, Query.REBUILD, Flink.BATCH, Spark.PARSE_JSON, fifth, 2);
    }

    /** A query that makes the engine write out every record, with an answer that all share. */
    static String rebuild(SqlEngine engine, String table) {
        return "SELECT COUNT(*) FROM " + table + " WHERE " + engine.json() + " <> 'none'";
    }

    static String groupBy(SqlEngine engine, Probes probes, String table) {
        return "SELECT g, COUNT(*) FROM (SELECT %s AS g FROM %s) t GROUP BY g"
                .formatted(engine.get(probes.groupPath(), "STRING"), table);
    }

    static String slopeInWords(double megabytes, int copies) {
        return "from %s to %s or more"
                .formatted(Outputs.inWords(megabytes), Outputs.inWords(megabytes * copies));
    }

    private String sql(Query query, SqlEngine engine, String from) {
        return switch (query) {
            case GROUP_BY -> groupBy(engine, probes, from);
            case FILTER ->
                    "SELECT COUNT(*) FROM %s WHERE %s = %s"
                            .formatted(
                                    from,
                                    engine.get(probes.filterPath(), probes.filterType()),
                                    probes.filterLiteral());
            case REBUILD -> rebuild(engine, from);
            case EXPLODE ->
                    "SELECT COUNT(e.`key`) FROM %s, LATERAL %s AS e WHERE NOT IS_VARIANT_NULL(e.`value`)"
                            .formatted(
                                    from,
                                    engine instanceof Spark
                                            ? "variant_explode(v)"
                                            : "TABLE(VARIANT_EXPLODE(v))");
            case SCHEMA -> "SELECT SCHEMA_OF_VARIANT_AGG(v) LIKE '%<%>' FROM " + from;
        };
    }

    /** Fills the query's own cell for an engine. */
    void measure(Query query, SqlEngine engine, Path json, int copies) throws Exception {
        Cell cell = new Cell(query.table, dataset.name(), query.detail, engine.name());
        measure(cell, query, engine, engine, json, copies);
    }

    void measure(Cell cell, Query query, SqlEngine engine, Engine writer, Path json, int copies)
            throws Exception {
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    Stopwatch stopwatch = session.stopwatch;
                    Stopwatch.Work shared = prepare(query, engine, writer, dataset.fifth(), 1);
                    stopwatch.warmUp(peer, List.of(query, engine.name()), shared);
                    boolean exact =
                            query != Query.REBUILD
                                    || rebuildsExactly(
                                            peer, engine, session.outputs.of(writer, json));
                    double megabytes = Outputs.megabytes(json);
                    Cost cost =
                            stopwatch.slope(
                                    peer,
                                    megabytes,
                                    copies,
                                    count -> prepare(query, engine, writer, json, count));
                    Result result = Session.rate(cell, cost, slopeInWords(megabytes, copies));
                    return exact ? result : result.asInexact();
                });
    }

    /** The work of querying so many copies of an output, and of checking the answer. */
    Stopwatch.Work prepare(Query query, SqlEngine engine, Engine writer, Path json, int copies)
            throws Exception {
        Peer peer = session.peer(engine.peer());
        Path files = session.outputs.copies(session.outputs.of(writer, json), copies);
        return () -> {
            String sql = sql(query, engine, engine.table(peer, files));
            session.check(Set.copyOf(peer.sql(sql)), query, json, copies);
        };
    }

    /** Here the input says who is right, so only a difference of our own spoils the run. */
    private boolean rebuildsExactly(Peer peer, SqlEngine engine, Path files) throws IOException {
        List<String> records =
                dataset.records(COMPARED_RECORDS).stream().map(JsonText::normalize).toList();
        String query =
                "SELECT %s FROM %s LIMIT %d"
                        .formatted(engine.json(), engine.table(peer, files), records.size());
        List<String> rebuilt =
                peer.sql(query).stream()
                        .map(row -> JsonText.normalize(Objects.requireNonNull(row.get(0))))
                        .toList();
        if (engine instanceof Flink) {
            session.check(records, "records", dataset);
            session.check(rebuilt, "records", dataset);
        }
        return rebuilt.equals(records);
    }

    /** What is asked, and where its figures go. */
    enum Query {
        GROUP_BY(Table.GROUP_BY, ""),
        FILTER(Table.FILTER, ""),
        REBUILD(Table.REBUILD, ""),
        EXPLODE(Table.QUERY_FUNCTIONS, "`VARIANT_EXPLODE`"),
        SCHEMA(Table.QUERY_FUNCTIONS, "`SCHEMA_OF_VARIANT_AGG`");

        private final Table table;
        private final String detail;

        Query(Table table, String detail) {
            this.table = table;
            this.detail = detail;
        }
    }
}
