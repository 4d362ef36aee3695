package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.encoding.Decimals;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.encoding.VariantLimits;
import io.github.flinkvariant.internal.json.JsonOutput;
import io.github.flinkvariant.internal.json.JsonPrinter;
import io.github.flinkvariant.internal.shredding.ScalarType;
import io.github.flinkvariant.internal.shredding.Typed;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the text that the canonical Variant would have, without making that Variant. */
final class JsonSink implements VariantSink {
    private static final int MOST_WIDENING = 16;

    private final JsonPrinter printer;
    private final JsonOutput out;
    private final List<byte[]> keys = new ArrayList<>();
    private long[] keyTexts = {};

    /** Encodes the scalars that the printer spells by way of a string. */
    private final VariantBuilder builder = new VariantBuilder();

    /**
     * The Variant would have at least this size. A few bytes of levels can describe billions of
     * elements.
     */
    private long leastBytes;

    JsonSink(ZoneId zone) {
        this.printer = new JsonPrinter(zone);
        this.out = printer.output();
    }

    /** Returns the text, and starts the next value. */
    byte[] build() {
        byte[] text = out.toByteArray();
        printer.clear();
        leastBytes = 0;
        return text;
    }

    @Override
    public int pin(String key) {
        keys.add(Utf8.encode(key));
        if (keyTexts.length < keys.size() * JsonOutput.KEY_LONGS) {
            keyTexts = Arrays.copyOf(keyTexts, 2 * keys.size() * JsonOutput.KEY_LONGS);
        }
        return keys.size() - 1;
    }

    @Override
    public void key(int pinned) {
        int at = pinned * JsonOutput.KEY_LONGS;
        if (keyTexts[at] != 0) {
            out.writeKeptKey(keyTexts, at);
            return;
        }
        int start = out.size();
        byte[] key = keys.get(pinned);
        out.writeKey(key, 0, key.length);
        out.keepKey(start, keyTexts, at);
    }

    @Override
    public void key(VariantObject object, int index) {
        printer.appendKey(object, index);
    }

    @Override
    public void beginObject() {
        count(1);
        out.open('{');
    }

    @Override
    public void endObject() {
        out.close('}');
    }

    @Override
    public void beginArray() {
        count(1);
        out.open('[');
    }

    @Override
    public void endArray() {
        out.close(']');
    }

    @Override
    public void appendNull() {
        count(1);
        out.writeNull();
    }

    @Override
    public void append(Typed.Scalar scalar, LeafValue stored) {
        ScalarType type = scalar.type();
        if (type.type() == VariantType.STRING) {
            count(1 + stored.length());
            out.writeString(stored.bytes(), stored.offset(), stored.length());
        } else if (type.type() == VariantType.BOOLEAN) {
            count(1);
            out.writeBoolean(stored.bits() != 0);
        } else if (type.type().isExactNumber()
                && !scalar.binary()
                && type.scale() >= 0
                && type.scale() <= Decimals.LONG_DIGITS) {
            count(1);
            out.writeDecimal(stored.bits(), type.scale());
        } else {
            scalar.append(stored, builder);
            append(builder.build().root());
        }
    }

    @Override
    public void append(VariantValue value) {
        // The canonical form may be narrower, but not by this much.
        count(1 + value.sizeInBytes() / MOST_WIDENING);
        printer.appendCanonical(value);
    }

    private void count(int bytes) {
        leastBytes += bytes;
        VariantLimits.checkSize("value", leastBytes);
    }
}
