package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import org.jspecify.annotations.Nullable;

/** The batches of a row group, with an aggregation's filter applied and its expressions added. */
final class EvaluatedBatches implements Batch {
    private final ScanBatches read;
    private final int inputCount;
    private final @Nullable Evaluator filter;
    private final Evaluator[] evaluators;
    private final Vector[] results;
    private final int[] passed;

    EvaluatedBatches(ScanBatches read, Aggregation aggregation) {
        this.read = read;
        this.inputCount = aggregation.inputs().size();
        this.filter = aggregation.filter() == null ? null : new Evaluator(aggregation.filter());
        this.evaluators =
                aggregation.expressions().stream().map(Evaluator::new).toArray(Evaluator[]::new);
        this.results = new Vector[evaluators.length];
        this.passed = new int[filter == null ? 0 : FlatColumn.MAX_SPAN];
    }

    /** Reads the next batch, which may have no row, and returns false if there is none. */
    boolean next() {
        if (!read.next()) {
            return false;
        }
        if (filter != null) {
            Vector verdicts = filter.evaluate(read);
            int count = 0;
            for (int row = 0; row < read.count(); row++) {
                passed[count] = row;
                count += (int) verdicts.values[row];
            }
            read.retain(passed, count);
        }
        for (int i = 0; i < evaluators.length; i++) {
            results[i] = evaluators[i].evaluate(read);
        }
        return true;
    }

    @Override
    public int count() {
        return read.count();
    }

    @Override
    public Vector values(int input) {
        return input < inputCount ? read.values(input) : results[input - inputCount];
    }

    @Override
    public Vector failures(int input) {
        return read.failures(input);
    }
}
