package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.HeapWatch;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import io.github.flinkvariant.e2e.shapes.Dimension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The time for each byte and the memory, when one measure of the input grows tenfold. */
final class ScalingSuite {
    private static final int BASE_FILES = 100;
    private static final long LEAST_PAUSE_MILLIS = 20;

    /** Below this, the samples show the cluster's own comings and goings. */
    private static final double LEAST_HEAP_MEGABYTES = 1;

    private final Session session;
    private final Dataset dataset;
    private final long baseBytes;
    private final Input nextToNothing;
    private final Map<Path, Path> written = new HashMap<>();

    ScalingSuite(Session session, Dataset dataset) throws IOException {
        this.session = session;
        this.dataset = dataset;
        this.baseBytes = dataset.fullBytes() / 10;
        this.nextToNothing = new Input(Files.writeString(session.outputs.scratch(), "{}\n"), 1);
    }

    void run() throws Exception {
        compare(
                "rows of " + dataset.name(),
                new Input(dataset.input(baseBytes), 1),
                new Input(dataset.full(), 1));
        compare("%,d keys", Dimension.KEYS, 200);
        compare("%,d array elements", Dimension.ARRAY_LENGTH, 1000);
        compare("%,d levels", Dimension.DEPTH, 20);
        Path file = dataset.input(baseBytes / BASE_FILES);
        compare(
                BASE_FILES + " files of " + dataset.name(),
                new Input(file, BASE_FILES),
                new Input(file, 10 * BASE_FILES));
    }

    private void compare(String name, Dimension dimension, int extent) throws Exception {
        Path base = session.outputs.scratch();
        Path tenfold = session.outputs.scratch();
        dimension.write(base, baseBytes, extent);
        dimension.write(tenfold, baseBytes, 10 * extent);
        compare(name.formatted(extent), new Input(base, 1), new Input(tenfold, 1));
    }

    private void compare(String name, Input base, Input tenfold) throws Exception {
        compare(name, "written", this::write, base, tenfold);
        compare(name, "read", this::read, base, tenfold);
    }

    private void compare(String name, String detail, Job job, Input base, Input tenfold)
            throws Exception {
        for (Input input : List.of(base, tenfold)) {
            String column = input.equals(base) ? Table.BASE : Table.TENFOLD;
            Cell time = new Cell(Table.SCALING_TIME, name, detail, column);
            session.measure(
                    time,
                    Peer.FLINK,
                    peer -> {
                        if (input.equals(base)) {
                            session.stopwatch.warmUp(peer, detail, job.on(peer, input));
                        }
                        return time(time, peer, job, input);
                    });
            Cell memory = new Cell(Table.SCALING_MEMORY, name, detail, column);
            session.measure(memory, Peer.FLINK, peer -> memory(memory, peer, job, input));
        }
    }

    private Result time(Cell cell, Peer peer, Job job, Input input) throws Exception {
        Stopwatch stopwatch = session.stopwatch;
        Stopwatch.Work work = job.on(peer, input);
        Cost cost =
                stopwatch
                        .warm(peer, () -> stopwatch.time(peer, input.megabytes(), work))
                        .minus(stopwatch.median(peer, 0, job.on(peer, nextToNothing)));
        return cost.isMeasurable()
                ? new Result(cell, 1e3 / cost.cpuRate(), 1e3 / cost.wallRate(), size(), null)
                : Result.failed(cell, Session.TOO_SHORT);
    }

    /** A pause of a millisecond for each MB gives a job of any length ten to twenty samples. */
    private Result memory(Cell cell, Peer peer, Job job, Input input) throws Exception {
        Stopwatch.Work work = job.on(peer, input);
        HeapWatch heap = peer.service(HeapWatch.class);
        heap.start(Math.max(LEAST_PAUSE_MILLIS, (long) input.megabytes()));
        session.stopwatch.time(peer, 0, work);
        return new Result(cell, Math.max(LEAST_HEAP_MEGABYTES, heap.stop() / 1e6), 0, size(), null);
    }

    private String size() {
        return Outputs.inWords(baseBytes / 1e6) + ", and ten times that for tenfold rows or files";
    }

    private Stopwatch.Work write(Peer peer, Input input) throws IOException {
        Path json = session.outputs.inputCopies(input.json, input.copies);
        return () -> Flink.BATCH.ingest(peer, json, session.outputs.scratch());
    }

    private Stopwatch.Work read(Peer peer, Input input) throws Exception {
        if (!written.containsKey(input.json)) {
            Path output = session.outputs.scratch();
            Flink.BATCH.ingest(peer, input.json, output);
            written.put(input.json, output);
        }
        Path files =
                session.outputs.copies(
                        Objects.requireNonNull(written.get(input.json)), input.copies);
        String table = Flink.BATCH.table(peer, files);
        String first = "SELECT " + Flink.BATCH.json() + " FROM " + table + " LIMIT 1";
        try (Stream<String> lines = Files.lines(input.json)) {
            session.check(JsonText.normalize(lines.findFirst().orElseThrow()), "first", input);
        }
        String rebuilt = Objects.requireNonNull(peer.sql(first).get(0).get(0));
        session.check(JsonText.normalize(rebuilt), "first", input);
        session.check(Outputs.oneNumber(input.copies * Outputs.lines(input.json)), "rows", input);
        return () -> {
            String query = QuerySuite.rebuild(Flink.BATCH, Flink.BATCH.table(peer, files));
            session.check(peer.sql(query), "rows", input);
        };
    }

    /** So many files with the same JSON lines. */
    private record Input(Path json, int copies) {
        double megabytes() throws IOException {
            return copies * Outputs.megabytes(json);
        }
    }

    /** Prepares work on an input, which is not timed. */
    private interface Job {
        Stopwatch.Work on(Peer peer, Input input) throws Exception;
    }
}
