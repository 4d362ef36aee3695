package io.github.flinkvariant.e2e.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine's SQL session. Tables and settings last as long as its process. */
public interface Sql {
    /** Runs a statement to its end. Values come as the engine's text, and SQL NULL as null. */
    List<List<@Nullable String>> run(String statement) throws Exception;

    /** A string literal of standard SQL. Spark also reads a backslash in it as an escape. */
    static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }
}
