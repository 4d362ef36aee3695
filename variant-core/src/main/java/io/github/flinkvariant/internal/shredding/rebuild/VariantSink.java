package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.shredding.Typed;

/**
 * Takes a value as it is put together. Of an object that is wanted whole, the fields come in UTF-8
 * order.
 */
sealed interface VariantSink permits BuilderSink, JsonSink {
    /**
     * Prepares a shredded field's key, and returns the number by which {@link #key(int)} knows it.
     */
    int pin(String key);

    void key(int pinned);

    /** Uses the key of another object's field. */
    void key(VariantObject object, int index);

    void beginObject();

    void endObject();

    void beginArray();

    void endArray();

    void appendNull();

    /** Appends an entry of a typed column. */
    void append(Typed.Scalar scalar, LeafValue stored);

    /** Appends an encoded value, canonical or not. */
    void append(VariantValue value);
}
