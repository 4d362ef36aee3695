package io.github.flinkvariant.internal.compaction;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** Ends a compaction job for a reason that no restart would change, so Flink attempts none. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class CompactionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CompactionException(String message) {
        super(message);
    }
}
