package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** The command line beside peers that start cold for the same job. All may use every core. */
record CommandSuite(Session session, Dataset dataset) {
    private static final List<SqlEngine> PEERS = List.of(Spark.PARSE_JSON, DuckDb.ONE_PASS);
    private static final long SMALL_BYTES = 1_000_000;
    private static final int LANDED_FILES = 100;

    void run() throws Exception {
        ingest(dataset.input(Math.min(SMALL_BYTES, dataset.fullBytes())));
        ingest(dataset.full());
        sql(dataset.fifth());
        compact(dataset.input(dataset.fullBytes() / 5 / LANDED_FILES));
        inspect(dataset.full());
        for (int workers = 1; workers <= 2; workers++) {
            ingestWith(workers, dataset.full());
        }
    }

    private void ingest(Path json) throws Exception {
        String detail = "`ingest` of " + Outputs.inWords(Outputs.megabytes(json));
        measure(
                detail,
                Flink.BATCH,
                () -> ingestCommand(json, Runtime.getRuntime().availableProcessors()));
        for (SqlEngine engine : PEERS) {
            measure(
                    detail,
                    engine,
                    () -> {
                        Path output = session.outputs.scratch();
                        Cost cost = cold().peer(engine, peer -> engine.ingest(peer, json, output));
                        session.outputs.checkRows(output, Outputs.lines(json));
                        return cost;
                    });
        }
    }

    private void ingestWith(int workers, Path json) throws Exception {
        String detail = "the `ingest` command on one file";
        Cell cell =
                new Cell(Table.PARALLELISM, dataset.name(), detail, Table.atParallelism(workers));
        session.measure(
                cell,
                Peer.FLINK,
                peer -> {
                    double megabytes = Outputs.megabytes(json);
                    Cost cost = ingestCommand(json, workers);
                    return Session.rate(
                            cell,
                            new Cost(megabytes, cost.cpuSeconds(), cost.wallSeconds()),
                            Outputs.inWords(megabytes) + " for " + detail);
                });
    }

    private Cost ingestCommand(Path json, int workers) throws Exception {
        Path output = session.outputs.scratch();
        Cost cost =
                cold().command("ingest", json, output, "-o", "parallelism.default=" + workers)
                        .cost();
        session.outputs.checkRows(output, Outputs.lines(json));
        return cost;
    }

    /** A group-by, with each engine on its own files. */
    private void sql(Path json) throws Exception {
        String detail = "`sql` on " + Outputs.inWords(Outputs.megabytes(json));
        Probes probes = dataset.probes();
        measure(
                detail,
                Flink.BATCH,
                () -> {
                    String table = "lake=" + session.outputs.of(Flink.BATCH, json);
                    String query = QuerySuite.groupBy(Flink.BATCH, probes, "lake");
                    ColdStart.Outcome outcome =
                            cold().command("sql", "--table", table, "--json", "-e", query);
                    session.check(groups(outcome.printed()), detail, json);
                    return outcome.cost();
                });
        for (SqlEngine engine : List.of(Spark.PARSE_JSON, DuckDb.TWO_PASSES)) {
            measure(
                    detail,
                    engine,
                    () -> {
                        Path files = session.outputs.of(engine, json);
                        return cold().peer(
                                        engine,
                                        peer -> {
                                            String table = engine.table(peer, files);
                                            String query =
                                                    QuerySuite.groupBy(engine, probes, table);
                                            session.check(
                                                    Set.copyOf(peer.sql(query)), detail, json);
                                        });
                    });
        }
    }

    /** Rows that were printed as JSON objects, in the form that a peer returns them. */
    private static Set<List<String>> groups(String printed) {
        return printed.lines()
                .map(JsonText::parse)
                .map(
                        row ->
                                row.valueStream()
                                        .map(value -> value.isNull() ? null : value.asText())
                                        .toList())
                .collect(Collectors.toSet());
    }

    /** All engines merge the same files, which we wrote. */
    private void compact(Path json) throws Exception {
        String size = Outputs.inWords(LANDED_FILES * Outputs.megabytes(json));
        String detail = "`compact` of " + size + " in " + LANDED_FILES + " files";
        long rows = LANDED_FILES * Outputs.lines(json);
        measure(
                detail,
                Flink.BATCH,
                () -> {
                    Path merged = session.outputs.scratch();
                    Cost cost = cold().command("compact", landed(json), merged).cost();
                    session.outputs.checkRows(merged, rows);
                    return cost;
                });
        Spark spark = Spark.PARSE_JSON;
        measure(
                detail,
                spark,
                () -> {
                    Path landed = landed(json);
                    Path merged = session.outputs.scratch();
                    Cost cost = cold().peer(spark, peer -> spark.compact(peer, landed, merged));
                    session.outputs.checkRows(merged, rows);
                    return cost;
                });
    }

    private Path landed(Path json) throws Exception {
        return session.outputs.copies(session.outputs.of(Flink.BATCH, json), LANDED_FILES);
    }

    private void inspect(Path json) throws Exception {
        String detail = "`inspect` of " + Outputs.inWords(Outputs.megabytes(json));
        measure(
                detail,
                Flink.BATCH,
                () -> {
                    ColdStart.Outcome outcome =
                            cold().command(
                                            "inspect",
                                            session.outputs.of(Flink.BATCH, json),
                                            "--json");
                    session.check(Outputs.lines(json), detail, json);
                    session.check(
                            JsonText.parse(outcome.printed()).path("rows").asLong(), detail, json);
                    return outcome.cost();
                });
    }

    private void measure(String detail, SqlEngine engine, Callable<Cost> job) throws Exception {
        Cell cell = new Cell(Table.COMMANDS, dataset.name(), detail, engine.name());
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    Cost cost = job.call();
                    String input = "as each row says, in MB of JSON";
                    return new Result(cell, cost.cpuSeconds(), cost.wallSeconds(), input, null);
                });
    }

    private ColdStart cold() {
        return new ColdStart(session);
    }
}
