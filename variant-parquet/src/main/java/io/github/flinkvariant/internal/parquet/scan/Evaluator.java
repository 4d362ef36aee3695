package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Computes an expression for batches. With one input, that is once for each dictionary entry. */
final class Evaluator {
    private final ScanExpression expression;
    private final boolean hasOneInput;
    private final Vector[] arguments;
    private final Vector out = new Vector(FlatColumn.MAX_SPAN);
    private @Nullable Vector dictionary;

    /** The results for those entries of the dictionary that a row has had. Others might fail. */
    private Vector results = Vector.dictionaryOf(0);

    private boolean[] known = {};

    Evaluator(ScanExpression expression) {
        this.expression = expression;
        this.arguments = new Vector[expression.arguments().size()];
        this.hasOneInput =
                expression.arguments().stream().map(ScanOutput::input).distinct().count() == 1;
    }

    /** The results, which are valid until the next batch. */
    Vector evaluate(Batch batch) {
        int count = batch.count();
        Arrays.setAll(arguments, argument -> expression.arguments().get(argument).of(batch));
        out.reset();
        Vector input = hasOneInput ? batch.values(expression.arguments().get(0).input()) : null;
        Vector entries = input == null ? null : input.dictionary();
        if (input == null || entries == null) {
            for (int row = 0; row < count; row++) {
                expression.function().apply(arguments, row, out, row);
            }
        } else {
            evaluateByIds(input.ids, entries, count);
        }
        return out;
    }

    private void evaluateByIds(int[] ids, Vector entries, int count) {
        if (entries != dictionary) {
            dictionary = entries;
            results = Vector.dictionaryOf(entries.capacity());
            known = new boolean[entries.capacity()];
        }
        for (int row = 0; row < count; row++) {
            int id = ids[row];
            if (id != Vector.NO_ID && !known[id]) {
                expression.function().apply(arguments, row, results, id);
                known[id] = true;
            }
            out.values[row] = id == Vector.NO_ID ? known.length : id;
            out.nulls[row] = false;
        }
        out.lookUp(results, count);
        for (int row = 0; row < count; row++) {
            if (ids[row] == Vector.NO_ID) {
                expression.function().apply(arguments, row, out, row);
            }
        }
    }
}
