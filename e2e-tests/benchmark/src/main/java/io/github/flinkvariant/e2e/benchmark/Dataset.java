package io.github.flinkvariant.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.e2e.shapes.Shape;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated shape or a user's file, as inputs of any size. Each is a prefix of the next. */
final class Dataset {
    private final String name;
    private final Path work;
    private final long fullBytes;
    private final @Nullable Shape shape;
    private final Path source;

    private Dataset(String name, Path work, long fullBytes, @Nullable Shape shape, Path source) {
        this.name = name;
        this.work = work;
        this.fullBytes = fullBytes;
        this.shape = shape;
        this.source = source;
    }

    static Dataset of(String shapeOrFile, Path work, long fullBytes) throws IOException {
        Path file = Path.of(shapeOrFile).toAbsolutePath();
        for (Shape shape : Shape.values()) {
            if (shape.toString().equals(shapeOrFile)) {
                return new Dataset(shapeOrFile, work, fullBytes, shape, file);
            }
        }
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException(
                    shapeOrFile
                            + " is neither a file nor one of "
                            + Arrays.toString(Shape.values()));
        }
        String name =
                file.getFileName().toString().replaceFirst("[.]\\w+$", "").replaceAll("\\W", "_");
        return new Dataset(name, work, fullBytes, null, file);
    }

    String name() {
        return name;
    }

    long fullBytes() {
        return fullBytes;
    }

    Path full() throws IOException {
        return input(fullBytes);
    }

    /** For slow engines and slow work. */
    Path fifth() throws IOException {
        return input(fullBytes / 5);
    }

    /** For warming up. */
    Path sample() throws IOException {
        return input(fullBytes / 25);
    }

    /** The fifth, or all of a shorter file: repeated records would flatter the file sizes. */
    Path unrepeated() throws IOException {
        return input(shape == null ? Math.min(Files.size(source), fullBytes / 5) : fullBytes / 5);
    }

    /** The sample's first records. */
    List<String> records(int count) throws IOException {
        try (Stream<String> lines = Files.lines(sample())) {
            return lines.limit(count).toList();
        }
    }

    Probes probes() throws IOException {
        List<String> records = records(1000);
        return shape == null
                ? Probes.choose(records)
                : Probes.of(shape.groupPath(), shape.filterPath(), records);
    }

    /** At least this many bytes of whole lines, made once and kept. */
    Path input(long bytes) throws IOException {
        String version = shape == null ? "-" + Files.getLastModifiedTime(source).toMillis() : "";
        Path file =
                Files.createDirectories(work.resolve("inputs"))
                        .resolve(name + version + "-" + bytes + ".jsonl");
        if (!Files.exists(file)) {
            Path unfinished = file.resolveSibling("unfinished");
            if (shape == null) {
                repeat(unfinished, bytes);
            } else {
                shape.write(unfinished, bytes, 1);
            }
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    /** Copies the source's records, without the BOM and blank lines that some peers refuse. */
    private void repeat(Path target, long bytes) throws IOException {
        try (Writer out = Files.newBufferedWriter(target)) {
            long written = 0;
            do {
                try (BufferedReader lines = Files.newBufferedReader(source)) {
                    for (String line; written < bytes && (line = lines.readLine()) != null; ) {
                        String record = line.startsWith("\uFEFF") ? line.substring(1) : line;
                        if (!record.isBlank()) {
                            out.append(record).append('\n');
                            written += record.getBytes(UTF_8).length + 1;
                        }
                    }
                }
                if (written == 0) {
                    throw new IllegalArgumentException(source + " holds no records");
                }
            } while (written < bytes);
        }
    }
}
