package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantKey;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.shredding.Typed;
import java.util.ArrayList;
import java.util.List;

/** Makes a canonical Variant. */
final class BuilderSink implements VariantSink {
    private final VariantBuilder out = new VariantBuilder();
    private final List<VariantKey> pinned = new ArrayList<>();

    /** Returns the value, and starts the next. */
    EncodedVariant build() {
        return out.build();
    }

    @Override
    public int pin(String key) {
        pinned.add(out.pin(key));
        return pinned.size() - 1;
    }

    @Override
    public void key(int key) {
        out.key(pinned.get(key));
    }

    @Override
    public void key(VariantObject object, int index) {
        out.key(object, index);
    }

    @Override
    public void beginObject() {
        out.beginObject();
    }

    @Override
    public void endObject() {
        out.end();
    }

    @Override
    public void beginArray() {
        out.beginArray();
    }

    @Override
    public void endArray() {
        out.end();
    }

    @Override
    public void appendNull() {
        out.appendNull();
    }

    @Override
    public void append(Typed.Scalar scalar, LeafValue stored) {
        scalar.append(stored, out);
    }

    @Override
    public void append(VariantValue value) {
        out.append(value);
    }
}
