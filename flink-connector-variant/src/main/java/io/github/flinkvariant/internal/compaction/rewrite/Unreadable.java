package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/** An input of a rewrite has failed. A failure of the output is an {@code IOException}. */
public final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    private final String location;

    Unreadable(String location, String reason) {
        super(reason);
        this.location = location;
    }

    /** Runs one read of an input, and blames that input for whatever goes wrong. */
    static <T extends @Nullable Object> T attempt(
            String location, SupplierWithException<T, IOException> read)
            throws InterruptedIOException, Unreadable {
        // Reads of local files ignore an interrupt.
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The compaction was cancelled");
        }
        try {
            return read.get();
        } catch (IOException | RuntimeException e) {
            throw new Unreadable(
                    location, Objects.requireNonNullElse(e.getMessage(), e.toString()));
        } catch (OutOfMemoryError e) {
            // One page or row can be larger than the heap. The unfinished output is dropped.
            throw new Unreadable(location, "it needs more memory than the heap has");
        }
    }

    public String location() {
        return location;
    }

    /** One line that names the input and the cause. */
    public String describe() {
        String file = Excerpts.escape(location);
        String reason = Excerpts.escape(String.valueOf(getMessage()));
        return reason.contains(file) ? reason : "Cannot rewrite " + file + ": " + reason;
    }
}
