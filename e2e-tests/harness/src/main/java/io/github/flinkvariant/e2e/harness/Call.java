package io.github.flinkvariant.e2e.harness;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A method call on its way to a peer. */
record Call(Class<?> service, String method, Class<?>[] types, Object @Nullable [] arguments)
        implements Serializable {

    /** What came of a call. A failure travels as text, since the caller lacks its classes. */
    record Outcome(@Nullable Object result, @Nullable String failure) implements Serializable {}
}
