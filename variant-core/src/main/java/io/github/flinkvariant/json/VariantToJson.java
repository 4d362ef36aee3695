package io.github.flinkvariant.json;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.json.JsonPrinter;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Writes a Variant as compact, valid JSON. Types that JSON lacks become strings, in Spark's forms:
 * dates and times, binary as Base64, UUIDs, and floats that are not finite.
 *
 * <p>An instance reuses its buffers, and is not thread-safe.
 */
public final class VariantToJson {
    private final JsonPrinter printer;

    /** A writer that shows instants in UTC. */
    public VariantToJson() {
        this(ZoneOffset.UTC);
    }

    /** A writer that shows instants in the given zone, with their offset. */
    public VariantToJson(ZoneId zone) {
        this.printer = new JsonPrinter(zone);
    }

    /** The JSON text in UTF-8. */
    public byte[] toBytes(VariantValue value) {
        return printer.toBytes(value);
    }

    public String toString(VariantValue value) {
        return new String(toBytes(value), StandardCharsets.UTF_8);
    }
}
