package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Library;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.StockFlink;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** JSON lines to Parquet: how fast, and how small. */
record IngestSuite(Session session, Dataset dataset) {
    void run() throws Exception {
        speed(dataset.full(), Flink.BATCH);
        speed(dataset.full(), Flink.STREAMING);
        speed(dataset.full(), Spark.PARSE_JSON, Spark.SINGLE_VARIANT_COLUMN);
        speed(dataset.fifth(), DuckDb.ONE_PASS);
        speed(dataset.fifth(), Library.ICEBERG);
        speed(dataset.fifth(), Library.PAIMON);
        speed(dataset.full(), StockFlink.STRINGS);
        speed(dataset.fifth(), Library.FLOOR);
        size(Flink.BATCH, true);
        for (Engine peer :
                List.of(
                        Spark.PARSE_JSON,
                        DuckDb.ONE_PASS,
                        Library.ICEBERG,
                        Library.PAIMON,
                        StockFlink.STRINGS,
                        Library.FLOOR)) {
            size(peer, false);
        }
    }

    private void speed(Path json, Engine... ways) throws Exception {
        speed(Table.INGEST, "", json, ways);
    }

    /** Warms up on a fifth of the input, and measures the way that is fastest on the sample. */
    void speed(Table table, String detail, Path json, Engine... ways) throws Exception {
        Outputs outputs = session.outputs;
        Cell cell = new Cell(table, dataset.name(), detail, ways[0].name());
        session.measure(
                cell,
                ways[0].peer(),
                peer -> {
                    Path sample = json.equals(dataset.full()) ? dataset.fifth() : dataset.sample();
                    Engine fastest = ways[0];
                    double best = 0;
                    for (Engine way : ways) {
                        session.stopwatch.warmUp(peer, way, () -> outputs.ingest(way, sample));
                        double rate = ways.length == 1 ? 0 : rate(way, dataset.sample());
                        if (rate > best) {
                            best = rate;
                            fastest = way;
                        }
                    }
                    Engine chosen = fastest;
                    Cost cost = session.stopwatch.warm(peer, () -> outputs.ingest(chosen, json));
                    if (!chosen.equals(Library.FLOOR)) {
                        outputs.checkRows(outputs.of(chosen, json), Outputs.lines(json));
                    }
                    return Session.rate(cell, cost, Outputs.inWords(cost.amount()));
                });
    }

    private double rate(Engine way, Path json) throws Exception {
        return session.outputs.ingest(way, json).cpuRate();
    }

    private void size(Engine engine, boolean rewrite) throws Exception {
        Cell cell = new Cell(Table.SIZE, dataset.name(), engine.name());
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    Path json = dataset.unrepeated();
                    if (rewrite) {
                        session.outputs.ingest(engine, json);
                    }
                    double percent =
                            100.0
                                    * DataFiles.bytesUnder(session.outputs.of(engine, json))
                                    / Files.size(json);
                    return new Result(
                            cell, percent, 0, Outputs.inWords(Outputs.megabytes(json)), null);
                });
    }
}
