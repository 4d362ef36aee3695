package io.github.flinkvariant.e2e.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates SQL expressions over rows in memory, with the columns v (VARIANT) and j (its JSON). */
public interface Evaluator {
    void load(List<String> records) throws Exception;

    /** Evaluates the expression this many times for each row, and drops the results. */
    void evaluate(String expression, int rounds) throws Exception;

    /** The expression's result for each row, as text. */
    List<@Nullable String> results(String expression) throws Exception;
}
