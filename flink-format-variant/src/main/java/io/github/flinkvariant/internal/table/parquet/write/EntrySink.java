package io.github.flinkvariant.internal.table.parquet.write;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import java.io.IOException;

/**
 * Takes the entries of rows, with the levels that they have in the output. A column is a leaf or a
 * whole Variant, and is numbered by its place in {@link NamedColumn#of}.
 */
public interface EntrySink {
    /** Takes nothing. */
    EntrySink DISCARD = new EntrySink() {};

    default void writeNull(int column, int repetitionLevel, int definitionLevel)
            throws IOException {}

    default void writeNumber(int column, int repetitionLevel, long bits) throws IOException {}

    default void writeBytes(int column, int repetitionLevel, byte[] bytes, int offset, int length)
            throws IOException {}

    default void writeVariant(int column, int repetitionLevel, VariantValue value)
            throws IOException {}
}
