package io.github.flinkvariant.e2e.harness;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates SQL expressions row by row, so that one row's failure does not hide the others. */
public interface Expressions {
    /**
     * The outcomes for each expression, in the order of the inputs. An expression has the type
     * VARIANT, and may use the columns {@code v VARIANT}, {@code w VARIANT} and {@code s STRING}.
     */
    List<List<Outcome>> evaluate(List<String> expressions, List<Input> inputs, String timeZone);

    /** The encoding of a Variant. */
    record Bytes(byte[] metadata, byte[] value) implements Serializable {}

    /** One row. */
    record Input(Bytes v, Bytes w, String s) implements Serializable {}

    /** A result or a failure's message. With neither, the result is SQL NULL. */
    record Outcome(@Nullable Bytes result, @Nullable String failure) implements Serializable {}
}
