package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.harness.Compactor;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Work on many files, as a streaming sink leaves them: writing, reading and compacting them. */
record FileSuites(Session session, Dataset dataset) {
    private static final List<SqlEngine> ENGINES = List.of(Flink.BATCH, Spark.PARSE_JSON);
    private static final int SMALL_ROWS = 200;
    private static final int LANDED_ROWS = 2000;
    private static final int SMALL_FILES = 40;
    private static final int FEWEST_COPIES = 5;

    void smallFiles() throws Exception {
        Parts parts = split(dataset.full(), SMALL_ROWS, SMALL_FILES);
        String input =
                "from " + parts.count + " to " + FEWEST_COPIES * parts.count + " files or more";
        Stopwatch stopwatch = session.stopwatch;
        for (SqlEngine engine : ENGINES) {
            for (Table table : List.of(Table.SMALL_WRITES, Table.SMALL_READS)) {
                Cell cell = new Cell(table, dataset.name(), engine.name());
                session.measure(
                        cell,
                        engine.peer(),
                        peer -> {
                            Stopwatch.Scalable work =
                                    table == Table.SMALL_WRITES
                                            ? writes(engine, parts)
                                            : reads(engine, write(engine, parts));
                            stopwatch.warmUp(peer, table, work.times(FEWEST_COPIES));
                            return Session.rate(
                                    cell,
                                    stopwatch.slope(peer, parts.count, FEWEST_COPIES, work),
                                    input);
                        });
            }
        }
    }

    /** Both engines merge the same files, which we wrote. */
    void compaction() throws Exception {
        Path json = dataset.fifth();
        double megabytes = Outputs.megabytes(json);
        Path sample =
                flatten(
                        write(
                                Flink.BATCH,
                                split(dataset.sample(), LANDED_ROWS, Integer.MAX_VALUE)));
        Path landed = flatten(write(Flink.BATCH, split(json, LANDED_ROWS, Integer.MAX_VALUE)));
        session.check(groups(Flink.BATCH, landed), Table.COMPACTION, json);
        for (SqlEngine engine : ENGINES) {
            Cell cell = new Cell(Table.COMPACTION, dataset.name(), engine.name());
            session.measure(
                    cell,
                    engine.peer(),
                    peer -> {
                        Outputs outputs = session.outputs;
                        session.stopwatch.warmUp(
                                peer,
                                cell.table(),
                                () -> compact(engine, sample, outputs.scratch()));
                        Path merged = outputs.scratch();
                        Cost cost =
                                session.stopwatch.time(
                                        peer, megabytes, () -> compact(engine, landed, merged));
                        session.check(groups(engine, flatten(merged)), Table.COMPACTION, json);
                        return Session.rate(
                                cell,
                                cost,
                                Outputs.inWords(megabytes)
                                        + " in files of "
                                        + LANDED_ROWS
                                        + " rows");
                    });
        }
    }

    private void compact(SqlEngine engine, Path from, Path to) throws Exception {
        Peer peer = session.peer(engine.peer());
        if (engine instanceof Spark spark) {
            spark.compact(peer, from, to);
        } else {
            peer.service(Compactor.class).compact(from.toString(), to.toString());
        }
    }

    private Object groups(SqlEngine engine, Path files) throws IOException {
        Peer peer = session.peer(engine.peer());
        return Set.copyOf(
                peer.sql(QuerySuite.groupBy(engine, dataset.probes(), engine.table(peer, files))));
    }

    /** Spark can cut files by rows. Flink cannot, so it writes a partition for each input file. */
    private Path write(SqlEngine engine, Parts parts) throws IOException {
        Peer peer = session.peer(engine.peer());
        Path output = session.outputs.scratch();
        if (engine instanceof Spark spark) {
            Spark.write(
                    peer,
                    output,
                    "OPTIONS (maxRecordsPerFile " + parts.rows + ")",
                    spark.records(peer, parts.together));
        } else {
            Flink.BATCH.enterMode(peer);
            Flink.declare(
                    peer,
                    "parts",
                    "(v VARIANT, `file.name` STRING NOT NULL METADATA)",
                    parts.apart,
                    "variant-json");
            Flink.declare(
                    peer,
                    "landing",
                    "(v VARIANT, part STRING) PARTITIONED BY (part)",
                    output,
                    "variant-parquet");
            peer.sql("INSERT INTO landing SELECT * FROM parts");
        }
        session.check(parts.count, "files", parts);
        session.check(DataFiles.under(output).size(), "files", parts);
        return output;
    }

    private Stopwatch.Scalable writes(SqlEngine engine, Parts parts) {
        return copies -> {
            Outputs outputs = session.outputs;
            Parts many =
                    new Parts(
                            outputs.inputCopies(parts.apart, copies),
                            outputs.inputCopies(parts.together, copies),
                            copies * parts.count,
                            parts.rows);
            return () -> write(engine, many);
        };
    }

    private Stopwatch.Scalable reads(SqlEngine engine, Path written) {
        Peer peer = session.peer(engine.peer());
        return copies -> {
            Path files = session.outputs.copies(written, copies);
            return () ->
                    session.check(
                            peer.sql(QuerySuite.rebuild(engine, engine.table(peer, files))),
                            Table.SMALL_READS,
                            dataset,
                            copies);
        };
    }

    private Path flatten(Path output) throws IOException {
        return session.outputs.copies(output, 1);
    }

    private Parts split(Path json, int rows, int mostFiles) throws IOException {
        Path apart = Files.createDirectories(session.outputs.scratch());
        Path together = session.outputs.scratch();
        int count = 0;
        try (Stream<String> stream = Files.lines(json)) {
            for (Iterator<String> lines = stream.iterator();
                    lines.hasNext() && count < mostFiles; ) {
                List<String> part = new ArrayList<>();
                while (part.size() < rows && lines.hasNext()) {
                    part.add(lines.next());
                }
                Files.write(apart.resolve("p" + count++), part);
                Files.write(together, part, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        }
        return new Parts(apart, together, count, rows);
    }

    /** The same records twice: as a directory of JSON files with so many rows each, and as one. */
    private record Parts(Path apart, Path together, int count, int rows) {}
}
