package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Progress;
import io.github.flinkvariant.cli.console.Units;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.ListedFileEnumerator;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.table.records.TextFile;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files to ingest. A pipe is first copied to a temporary file, because Flink's file source
 * needs a size, and so that all cores can share it.
 */
final class Input implements AutoCloseable {
    private final String name;
    private final Path path;
    private final @Nullable File copy;
    private final List<DataFile> files;
    private final long textSize;

    private Input(String name, Listing listing, @Nullable File copy, Console console)
            throws IOException {
        this.name = name;
        this.path = listing.root();
        this.copy = copy;
        this.files = listing.files();
        List<String> hidden = listing.hidden();
        if (!hidden.isEmpty()) {
            console.note(
                    "Leaving out %s with a leading dot or underscore, such as %s."
                            .formatted(
                                    Units.count(hidden.size(), "name"),
                                    Excerpts.quote(Collections.max(hidden))));
        }
        // Only the progress bar needs this, which is not worth opening every file.
        DataFile largest = Collections.max(files, Comparator.comparingLong(DataFile::size));
        boolean compressed = largest.size() > 0 && new TextFile(largest.in(path)).isCompressed();
        this.textSize = compressed ? Progress.UNKNOWN : DataFile.totalSize(files);
    }

    static Input open(String location, Console console) throws Exception {
        if (location.equals("-")) {
            return copyOf("standard input", console.in(), console);
        }
        if (isPipe(location)) {
            try (InputStream pipe = new FileInputStream(location)) {
                return copyOf(location, pipe, console);
            }
        }
        return new Input(location, Locations.files(location), null, console);
    }

    static boolean isPipe(String location) {
        File local = new File(location);
        return location.equals("-") || (local.exists() && !local.isFile() && !local.isDirectory());
    }

    ListedFileEnumerator files() {
        return new ListedFileEnumerator(path, files);
    }

    /** The bytes of text, where that is known before they are read. */
    long textSize() {
        return textSize;
    }

    boolean isPipe() {
        return copy != null;
    }

    /** The absolute path, or the name of a pipe. */
    String location() {
        return isPipe() ? name : path.toString();
    }

    /** Equal for two runs over the same input. */
    String fingerprint() throws IOException {
        return copy == null ? Fingerprints.ofFiles(path, files) : Fingerprints.ofContent(copy);
    }

    /** Replaces the path of a pipe's temporary copy in a message by the pipe's name. */
    String withOwnName(String message) {
        return copy == null ? message : message.replace(path.toString(), name);
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            Files.deleteIfExists(copy.toPath());
        }
    }

    private static Input copyOf(String name, InputStream pipe, Console console) throws Exception {
        File copy = Files.createTempFile("flink-variant-input-", ".json").toFile();
        try (OutputStream out = Files.newOutputStream(copy.toPath())) {
            // On a thread of its own, as no interrupt ends a read from a pipe.
            FutureTask<Long> transfer = new FutureTask<>(() -> pipe.transferTo(out));
            Thread thread = new Thread(transfer, "copy of " + name);
            thread.setDaemon(true);
            thread.start();
            transfer.get();
            return new Input(name, Locations.files(copy.getPath()), copy, console);
        } catch (Exception e) {
            Files.deleteIfExists(copy.toPath());
            throw e;
        }
    }
}
