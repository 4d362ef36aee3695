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
        for (Table table : List.of(Table.GROUP_BY, Table.FILTER)) {
            measure(table, Flink.BATCH, full, 4);
            measure(table, Spark.PARSE_JSON, full, 4);
            measure(table, DuckDb.TWO_PASSES, fifth, 20);
        }
        measure(Table.GROUP_BY, StockFlink.STRINGS, fifth, 2);
        measure(Table.GROUP_BY, new StockColumn(probes.groupPath()), full, 4);
        for (SqlEngine engine : List.of(Flink.BATCH, Spark.PARSE_JSON, DuckDb.TWO_PASSES)) {
            measure(Table.REBUILD, engine, fifth, 2);
        }
        measure(
                new Cell(Table.REBUILD, dataset.name(), ON_SPARK_FILES),
                Flink.BATCH,
                Spark.PARSE_JSON,
                fifth,
                2);
    }

    /** A query that makes the engine write out every record, with an answer that all share. */
    static String rebuild(SqlEngine engine, String table) {
        return "SELECT COUNT(*) FROM " + table + " WHERE " + engine.json() + " <> 'none'";
    }

    static String groupBy(SqlEngine engine, Probes probes, String table) {
        return "SELECT g, COUNT(*) FROM (SELECT %s AS g FROM %s) t GROUP BY g"
                .formatted(engine.get(probes.groupPath(), "STRING"), table);
    }

    private String query(Table table, SqlEngine engine, String from) {
        return switch (table) {
            case GROUP_BY -> groupBy(engine, probes, from);
            case FILTER ->
                    "SELECT COUNT(*) FROM %s WHERE %s = %s"
                            .formatted(
                                    from,
                                    engine.get(probes.filterPath(), probes.filterType()),
                                    probes.filterLiteral());
            default -> rebuild(engine, from);
        };
    }

    private void measure(Table table, SqlEngine engine, Path json, int copies) throws Exception {
        measure(new Cell(table, dataset.name(), engine.name()), engine, engine, json, copies);
    }

    private void measure(Cell cell, SqlEngine engine, Engine writer, Path json, int copies)
            throws Exception {
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    Stopwatch stopwatch = session.stopwatch;
                    Stopwatch.Work shared =
                            prepare(cell.table(), engine, writer, dataset.fifth(), 1);
                    stopwatch.warmUp(peer, List.of(cell.table(), engine.name()), shared);
                    if (cell.table() == Table.REBUILD) {
                        compareRecords(peer, engine, session.outputs.of(writer, json));
                    }
                    double megabytes = Outputs.megabytes(json);
                    Cost cost =
                            stopwatch.slope(
                                    peer,
                                    megabytes,
                                    copies,
                                    count -> prepare(cell.table(), engine, writer, json, count));
                    String input =
                            "from %s to %s or more"
                                    .formatted(
                                            Outputs.inWords(megabytes),
                                            Outputs.inWords(megabytes * copies));
                    return Session.rate(cell, cost, input);
                });
    }

    /** The work of querying so many copies of an output, and of checking the answer. */
    private Stopwatch.Work prepare(
            Table table, SqlEngine engine, Engine writer, Path json, int copies) throws Exception {
        Peer peer = session.peer(engine.peer());
        Path files = session.outputs.copies(session.outputs.of(writer, json), copies);
        return () -> {
            String query = query(table, engine, engine.table(peer, files));
            session.check(Set.copyOf(peer.sql(query)), table, json, copies);
        };
    }

    private void compareRecords(Peer peer, SqlEngine engine, Path files) throws IOException {
        List<String> records = dataset.records(COMPARED_RECORDS);
        session.check(records.stream().map(JsonText::normalize).toList(), "records", dataset);
        String query =
                "SELECT %s FROM %s LIMIT %d"
                        .formatted(engine.json(), engine.table(peer, files), records.size());
        List<String> rebuilt =
                peer.sql(query).stream()
                        .map(row -> JsonText.normalize(Objects.requireNonNull(row.get(0))))
                        .toList();
        session.check(rebuilt, "records", dataset);
    }
}
