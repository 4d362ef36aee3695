package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.filter.Key;
import io.github.flinkvariant.internal.parquet.schema.ColumnType;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Puts stored values into a vector as the type that a query wants. The query's engine implements
 * it, with the very conversions that its functions apply. It may keep buffers.
 */
public interface VectorType {
    /** Puts one value of an ordinary column into a vector. */
    @FunctionalInterface
    interface LeafSetter {
        void set(LeafValue stored, Vector out, int index);
    }

    /** Which values become JSON text. */
    enum Printing {
        NONE,
        CONTAINERS,
        ALL
    }

    Vector.Form form();

    /** Whether an entry tells only that there is a value: it is 1, or null. */
    boolean isPresence();

    /** Sets an entry to the converted value, to null, or to a failure. */
    void set(VariantValue value, Vector out, int index);

    /** Sets an entry for a path that matches several values, to null or to a failure. */
    void setSeveral(Vector out, int index);

    /** Which values convert to their JSON text, so that a scan may print them itself. */
    Printing printing();

    /** The time zone in which that text shows instants. */
    ZoneId zone();

    /** The conversion of an ordinary column. One that cannot be read as this type is refused. */
    LeafSetter ordinary(SchemaNode column);

    /** What converts the usual values of a stored type in bulk, if there is such a thing. */
    @Nullable Kernel kernel(ColumnType stored);

    /** The key of an entry that is not null. */
    Key keyOf(Vector vector, int index);

    /** For the form INTEGER, the places by which an entry's point moves to give its exact key. */
    int keyScale();
}
