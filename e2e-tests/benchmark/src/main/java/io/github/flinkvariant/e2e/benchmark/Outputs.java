package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.Engine;
import io.github.flinkvariant.e2e.harness.Directories;
import io.github.flinkvariant.e2e.harness.Peer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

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
        Path target = Files.createDirectories(scratch());
        List<Path> files = DataFiles.under(original);
        for (int i = 0; i < copies * files.size(); i++) {
            Files.createLink(
                    target.resolve("part-%05d.parquet".formatted(i)), files.get(i % files.size()));
        }
        return target;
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
