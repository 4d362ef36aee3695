package io.github.flinkvariant.shredding.rebuild;

import io.github.flinkvariant.shredding.ScalarType;
import java.util.Map;

/** The columns of one {@code typed_value}. */
public sealed interface Typed {
    /** The definition level at which it is not null. */
    int level();

    /** One column; {@code binary} says whether its values are bytes or numbers. */
    record Scalar(int level, int column, ScalarType type, boolean binary) implements Typed {}

    /** A group for each shredded field, in the file's order. */
    record ObjectOf(int level, int firstColumn, int endColumn, Map<String, ValueGroup> fields)
            implements Typed {}

    /** A list, which has elements from the next definition level on. */
    record ArrayOf(int level, ValueGroup element) implements Typed {}
}
