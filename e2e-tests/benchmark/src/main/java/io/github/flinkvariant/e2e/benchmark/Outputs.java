package io.github.flinkvariant.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.harness.Directories;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** What the engines wrote. Peers' files are kept for later runs, and ours are written anew. */
final class Outputs {
    private final Path directory;
    private final Session session;
    private final UUID run = UUID.randomUUID();
    private final Map<Path, Exception> failures = new HashMap<>();
    private final Set<Path> written = new HashSet<>();

    Outputs(Path directory, Session session) {
        this.directory = directory;
        this.session = session;
    }

    /** The size of a file, or of a directory's files. */
    static double megabytes(Path json) throws IOException {
        long bytes = 0;
        for (Path file : files(json)) {
            bytes += Files.size(file);
        }
        return bytes / 1e6;
    }

    static long lines(Path json) throws IOException {
        long count = 0;
        for (Path file : files(json)) {
            try (Stream<String> lines = Files.lines(file)) {
                count += lines.count();
            }
        }
        return count;
    }

    static List<Path> files(Path json) throws IOException {
        try (Stream<Path> files = Files.walk(json)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    static String inWords(double megabytes) {
        return BigDecimal.valueOf(megabytes)
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString()
                + " MB";
    }

    /** The engine's files for an input. An ingest that has failed is not tried again. */
    Path of(Engine engine, Path json) throws Exception {
        Path kept = kept(engine, json);
        if (failures.containsKey(kept)) {
            throw failures.get(kept);
        }
        if (!Files.exists(kept) || (engine instanceof Flink && !written.contains(kept))) {
            Peer peer = session.peer(engine.peer());
            Path output = scratch();
            try {
                session.stopwatch.prepare(peer, () -> engine.ingest(peer, json, output));
            } catch (Exception e) {
                failures.put(kept, e);
                throw e;
            }
            Directories.delete(kept);
            Files.createDirectories(kept.getParent());
            Files.move(output, kept);
            written.add(kept);
        }
        return kept;
    }

    /** A directory with each data file of another, several times over, as hard links. */
    Path copies(Path original, int copies) throws IOException {
        List<Path> files = DataFiles.under(original);
        Path target = Files.createDirectories(scratch());
        for (int i = 0; i < copies * files.size(); i++) {
            Files.createLink(
                    target.resolve("part-%05d.parquet".formatted(i)), files.get(i % files.size()));
        }
        return target;
    }

    /** Has DuckDB count the rows of an output's Parquet files. */
    long rows(Path output) throws IOException {
        String files = DataFiles.under(output).stream().map(Sql::literal).collect(joining(", "));
        if (files.isEmpty()) {
            return 0;
        }
        String count = "SELECT sum(num_rows) FROM parquet_file_metadata([" + files + "])";
        return Long.parseLong(session.peer(Peer.DUCKDB).sql(count).get(0).get(0));
    }

    void checkRows(Path output, long expected) throws IOException {
        session.check(expected, "rows", expected);
        session.check(rows(output), "rows", expected);
    }

    /** A path that does not exist yet, and is deleted at the end of the run. */
    Path scratch() throws IOException {
        return Files.createDirectories(directory.resolve("scratch"))
                .resolve(UUID.randomUUID().toString());
    }

    /** A path that is the same for the whole run, and is deleted at its end. */
    Path scratch(String name) throws IOException {
        return scratch().resolveSibling(name + "-" + run);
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
