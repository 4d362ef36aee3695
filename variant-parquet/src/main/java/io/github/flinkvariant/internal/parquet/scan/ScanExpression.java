package io.github.flinkvariant.internal.parquet.scan;

import java.util.List;

/**
 * A value that the query's engine computes for each row, and always the same for equal arguments.
 *
 * @param arguments values and failures of the scan's inputs
 */
public record ScanExpression(List<ScanOutput> arguments, Vector.Form form, RowFunction function) {
    /** Computes one entry. */
    @FunctionalInterface
    public interface RowFunction {
        void apply(Vector[] arguments, int row, Vector out, int index);
    }

    /** What a function throws. It is the query's error, and not one of the file. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Failure(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }
}
