package io.github.flinkvariant.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.harness.Directories;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** What the engines wrote. The latest output for each input is kept, also for later runs. */
final class Outputs {
    private final Path directory;
    private final Session session;
    private final Map<Path, Exception> failures = new HashMap<>();

    Outputs(Path directory, Session session) {
        this.directory = directory;
        this.session = session;
    }

    static double megabytes(Path file) throws IOException {
        return Files.size(file) / 1e6;
    }

    static long lines(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }

    /** The rows that a query returns for one number. */
    static List<List<String>> oneNumber(long number) {
        return List.of(List.of(Long.toString(number)));
    }

    static String inWords(double megabytes) {
        return BigDecimal.valueOf(megabytes)
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString()
                + " MB";
    }

    /** Times an ingest, and keeps its output. One that has failed is not tried again. */
    Cost ingest(Engine engine, Path json) throws Exception {
        Path kept = kept(engine, json);
        if (failures.containsKey(kept)) {
            throw failures.get(kept);
        }
        Peer peer = session.peer(engine.peer());
        Path output = scratch();
        try {
            Cost cost =
                    session.stopwatch.time(
                            peer, megabytes(json), () -> engine.ingest(peer, json, output));
            Directories.delete(kept);
            Files.createDirectories(kept.getParent());
            Files.move(output, kept);
            return cost;
        } catch (Exception e) {
            failures.put(kept, e);
            throw e;
        }
    }

    /** The engine's output for an input, written now if there is none. */
    Path of(Engine engine, Path json) throws Exception {
        if (!Files.exists(kept(engine, json))) {
            ingest(engine, json);
        }
        return kept(engine, json);
    }

    /** A directory with each data file of another, several times over, as hard links. */
    Path copies(Path original, int copies) throws IOException {
        return links(DataFiles.under(original), copies, "part-%05d.parquet");
    }

    /** A directory with a file of JSON lines, or each file of a directory, several times over. */
    Path inputCopies(Path json, int copies) throws IOException {
        try (Stream<Path> files = Files.walk(json)) {
            return links(files.filter(Files::isRegularFile).toList(), copies, "%05d.jsonl");
        }
    }

    private Path links(List<Path> files, int copies, String name) throws IOException {
        Path target = Files.createDirectories(scratch());
        for (int i = 0; i < copies * files.size(); i++) {
            Files.createLink(target.resolve(name.formatted(i)), files.get(i % files.size()));
        }
        return target;
    }

    /** Has DuckDB count the rows of an output's Parquet files. */
    void checkRows(Path output, long expected) throws IOException {
        String files = DataFiles.under(output).stream().map(Sql::literal).collect(joining(", "));
        String count = "SELECT sum(num_rows) FROM parquet_file_metadata([" + files + "])";
        session.check(oneNumber(expected), "rows", expected);
        session.check(session.peer(Peer.DUCKDB).sql(count), "rows", expected);
    }

    /** A path that does not exist yet, and is deleted at the end of the run. */
    Path scratch() throws IOException {
        return Files.createDirectories(directory.resolve("scratch"))
                .resolve(UUID.randomUUID().toString());
    }

    void clearScratch() throws IOException {
        Directories.delete(directory.resolve("scratch"));
    }

    private Path kept(Engine engine, Path json) {
        return directory
                .resolve(json.getFileName())
                .resolve(engine.filesLabel().replaceAll("\\W+", "_"));
    }
}
