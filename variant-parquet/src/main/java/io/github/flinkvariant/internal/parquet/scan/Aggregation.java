package io.github.flinkvariant.internal.parquet.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan makes of its selected rows.
 *
 * @param explosion what makes any number of rows of each, before all else
 * @param filter a boolean that a row must also have true, before any other expression sees it
 * @param expressions further inputs, which are numbered after those that are read
 */
public record Aggregation(
        List<ScanInput> inputs,
        @Nullable Explosion explosion,
        @Nullable ScanExpression filter,
        List<ScanExpression> expressions,
        List<ScanOutput> outputs) {
    /** The form of the vectors that an output is made from. */
    Vector.Form formOf(ScanOutput output) {
        int input = output.input();
        return switch (output.kind()) {
            case FAILURE -> Vector.Form.BINARY;
            case ROWS -> Vector.Form.INTEGER;
            default ->
                    input < inputs.size()
                            ? inputs.get(input).type().form()
                            : expressions.get(input - inputs.size()).form();
        };
    }

    /** Whether there is a sum whose rounding depends on the order of all its terms. */
    boolean addsFloatingPoint() {
        return outputs.stream()
                .anyMatch(
                        output ->
                                (output.kind() == ScanOutput.Kind.SUM
                                                || output.kind() == ScanOutput.Kind.FLOAT_SUM)
                                        && formOf(output) == Vector.Form.FLOATING);
    }

    /** Whether counts, minima and maxima of the inputs give every output. */
    boolean needsOnlySummaries() {
        return explosion == null
                && filter == null
                && expressions.isEmpty()
                && outputs.stream()
                        .allMatch(
                                output ->
                                        switch (output.kind()) {
                                            case FAILURE, ROWS, COUNT, MIN, MAX -> true;
                                            default -> false;
                                        });
    }
}
