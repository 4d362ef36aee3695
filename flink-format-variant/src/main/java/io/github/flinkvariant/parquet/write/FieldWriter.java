package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.encoding.Excerpts;
import java.io.IOException;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Writes one field of a Flink row. The writers form a tree that mirrors the row's type. */
abstract class FieldWriter {
    final Position position;

    FieldWriter(Position position) {
        this.position = position;
    }

    /** Writes a value in Flink's internal form, and returns about how many bytes it had. */
    final long write(@Nullable Object value, int repetitionLevel) throws IOException {
        if (value != null) {
            return writeValue(value, repetitionLevel);
        }
        if (position.repetition() != Repetition.OPTIONAL) {
            throw new IOException(
                    "Cannot write NULL to the NOT NULL column or map key "
                            + Excerpts.quote(position.toString()));
        }
        writeNull(repetitionLevel, position.definitionLevel() - 1);
        return 1;
    }

    abstract long writeValue(Object value, int repetitionLevel) throws IOException;

    /** Writes an entry where this field, or something around it, is null or empty. */
    abstract void writeNull(int repetitionLevel, int definitionLevel) throws IOException;

    /** The field's type in the file. For a VARIANT this is known after the first row group. */
    abstract Type type();
}
