package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantValue;
import org.jspecify.annotations.Nullable;

/** Makes the columns for a key that an object's layout lacks. */
public interface FieldAdder {
    /** False once no key can be added any more. */
    boolean hasRoom();

    /** Appends a field's columns to those of the shredder, or returns null to refuse the key. */
    @Nullable ValueGroup add(String key, VariantValue first);
}
