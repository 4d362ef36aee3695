package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.benchmark.QuerySuite.Query;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Library;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Rebuild;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Path;
import java.util.List;

/** The same work on a warm cluster: through SQL and DataStream, and with one worker and two. */
record InterfaceSuite(Session session, Dataset dataset) {
    private static final Library DATA_STREAM = new Library(Table.DATA_STREAM, Peer.FLINK);

    /** Even numbers, which two workers share equally, and enough to outweigh a job's start. */
    private static final int GROUPED_COPIES = 12;

    private static final int REBUILT_COPIES = 4;

    void run() throws Exception {
        IngestSuite ingest = new IngestSuite(session, dataset);
        Path full = dataset.full();
        ingest.speed(Table.INTERFACES, "ingest", full, Flink.BATCH);
        ingest.speed(Table.INTERFACES, "ingest", full, DATA_STREAM);
        ingest.speed(
                Table.INTERFACES, "ingest", full, Spark.PARSE_JSON, Spark.SINGLE_VARIANT_COLUMN);

        QuerySuite queries = new QuerySuite(session, dataset);
        for (SqlEngine engine : List.of(Flink.BATCH, Spark.PARSE_JSON)) {
            queries.measure(
                    rebuilding(engine.name()), Query.REBUILD, engine, engine, dataset.fifth(), 2);
        }
        rebuildInDataStream(dataset.fifth());

        for (int workers = 1; workers <= 2; workers++) {
            Flink flink = new Flink(Table.atParallelism(workers), "batch", workers);
            ingest("SQL ingest of one file", flink, full, 1);
            ingest("SQL ingest of four files", flink, dataset.fifth(), 4);
            query("group-by", Query.GROUP_BY, flink, full, GROUPED_COPIES);
            query("rebuilding JSON", Query.REBUILD, flink, dataset.fifth(), REBUILT_COPIES);
        }
    }

    private Cell rebuilding(String engine) {
        return new Cell(Table.INTERFACES, dataset.name(), "rebuilding JSON", engine);
    }

    private void rebuildInDataStream(Path json) throws Exception {
        Cell cell = rebuilding(DATA_STREAM.name());
        session.measure(
                cell,
                Peer.FLINK,
                peer -> {
                    Path written = session.outputs.of(Flink.BATCH, json);
                    long rows = Outputs.lines(json);
                    Stopwatch.Scalable job =
                            copies -> {
                                String files = session.outputs.copies(written, copies).toString();
                                Rebuild reader = peer.service(Rebuild.class);
                                session.check(rows * copies, files);
                                return () -> session.check(reader.rebuild(files), files);
                            };
                    session.stopwatch.warmUp(peer, Rebuild.class, job.times(1));
                    double megabytes = Outputs.megabytes(json);
                    Cost cost = session.stopwatch.slope(peer, megabytes, 2, job);
                    return Session.rate(cell, cost, QuerySuite.slopeInWords(megabytes, 2));
                });
    }

    private void ingest(String detail, Flink flink, Path json, int copies) throws Exception {
        Outputs outputs = session.outputs;
        Path files = outputs.inputCopies(json, copies);
        session.measure(
                parallel(detail, flink),
                Peer.FLINK,
                peer -> {
                    Path output = outputs.scratch();
                    double megabytes = copies * Outputs.megabytes(json);
                    Cost cost =
                            session.stopwatch.time(
                                    peer, megabytes, () -> flink.ingest(peer, files, output));
                    outputs.checkRows(output, copies * Outputs.lines(json));
                    return Session.rate(
                            parallel(detail, flink),
                            cost,
                            Outputs.inWords(megabytes) + " for " + detail);
                });
    }

    /** A slope would start from one file, which two workers may not share, and so flatter them. */
    private void query(String detail, Query query, Flink flink, Path json, int copies)
            throws Exception {
        session.measure(
                parallel(detail, flink),
                Peer.FLINK,
                peer -> {
                    Stopwatch.Work work =
                            new QuerySuite(session, dataset)
                                    .prepare(query, flink, Flink.BATCH, json, copies);
                    session.stopwatch.warmUp(peer, List.of(query, Flink.BATCH.name()), work);
                    double megabytes = copies * Outputs.megabytes(json);
                    Cost cost = session.stopwatch.median(peer, megabytes, work);
                    return Session.rate(
                            parallel(detail, flink),
                            cost,
                            Outputs.inWords(megabytes) + " for " + detail);
                });
    }

    private Cell parallel(String detail, Flink flink) {
        return new Cell(Table.PARALLELISM, dataset.name(), detail, flink.name());
    }
}
