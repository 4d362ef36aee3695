package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.json.VariantToJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds one JSON object, field by field. */
final class JsonLine {
    private static final MathContext SHARE_DIGITS = new MathContext(4);

    private final VariantBuilder json = new VariantBuilder();

    JsonLine() {
        json.beginObject();
    }

    void put(String key, long value) {
        json.key(key);
        json.appendLong(value);
    }

    void put(String key, @Nullable String value) {
        json.key(key);
        if (value == null) {
            json.appendNull();
        } else {
            json.appendString(value);
        }
    }

    void putCounts(String key, Map<String, Integer> counts) {
        json.key(key);
        json.beginObject();
        counts.forEach(this::put);
        json.end();
    }

    void putShare(String key, double share) {
        json.key(key);
        json.appendDecimal(BigDecimal.valueOf(share).round(SHARE_DIGITS));
    }

    /** An array with an object for each item, whose fields {@code fields} puts. */
    <T> void putObjects(String key, List<T> items, Consumer<T> fields) {
        json.key(key);
        json.beginArray();
        for (T item : items) {
            json.beginObject();
            fields.accept(item);
            json.end();
        }
        json.end();
    }

    String finish() {
        json.end();
        return new VariantToJson().toString(json.build().root());
    }
}
