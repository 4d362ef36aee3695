package io.github.flinkvariant.internal.connector.publish;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.json.VariantToJson;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.annotation.Internal;

/** Writes the fields of a commit's record, which {@link RecordFields} reads. */
@Internal
public final class RecordBuilder {
    private final VariantBuilder json = new VariantBuilder();

    public RecordBuilder() {
        json.beginObject();
    }

    public RecordBuilder text(String key, String value) {
        json.key(key);
        json.appendString(value);
        return this;
    }

    public RecordBuilder number(String key, long value) {
        json.key(key);
        json.appendLong(value);
        return this;
    }

    /** Adds an array with an object for each item, to which {@code fields} adds the fields. */
    public <T> RecordBuilder objects(
            String key, List<T> items, BiConsumer<T, RecordBuilder> fields) {
        json.key(key);
        json.beginArray();
        for (T item : items) {
            json.beginObject();
            fields.accept(item, this);
            json.end();
        }
        json.end();
        return this;
    }

    public byte[] toJson() {
        json.end();
        return new VariantToJson().toBytes(json.build().root());
    }
}
