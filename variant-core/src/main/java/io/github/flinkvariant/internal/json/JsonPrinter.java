package io.github.flinkvariant.internal.json;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Decimals;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Walks encoded values and writes them as JSON. It is not thread-safe. */
public final class JsonPrinter {
    private final ScalarText scalars;
    private final JsonOutput out = new JsonOutput();
    private final KeyTexts keyTexts = new KeyTexts();

    private @Nullable VariantBuilder sorter;

    /** Whether objects are checked for the order of their keys, and whether one has failed. */
    private boolean checksOrder;

    private boolean outOfOrder;

    /** A printer that shows instants in the given zone, with their offset. */
    public JsonPrinter(ZoneId zone) {
        this.scalars = ScalarText.withOffset(zone);
    }

    /** Where the text goes, for a caller that writes the objects and arrays around its values. */
    public JsonOutput output() {
        return out;
    }

    /** Writes the key of an object's field. */
    public void appendKey(VariantObject object, int index) {
        keyTexts.use(object.metadata());
        keyTexts.write(object.keyId(index), out);
    }

    /** The text of a value, with fields in their stored order. */
    public byte[] toBytes(VariantValue value) {
        try {
            checksOrder = false;
            keyTexts.use(value.metadata());
            write(value);
            return out.toByteArray();
        } finally {
            clear();
        }
    }

    /** The text of a value's canonical form. */
    public byte[] toCanonicalBytes(VariantValue value) {
        try {
            appendCanonical(value);
            return out.toByteArray();
        } finally {
            clear();
        }
    }

    /**
     * Writes the text of a value's canonical form. That differs from the value's own only if a
     * writer has not put the fields in UTF-8 order.
     */
    public void appendCanonical(VariantValue value) {
        if (value.type() != VariantType.OBJECT && value.type() != VariantType.ARRAY) {
            write(value);
            return;
        }
        int start = out.size();
        checksOrder = true;
        outOfOrder = false;
        keyTexts.use(value.metadata());
        write(value);
        if (outOfOrder) {
            out.truncate(start);
            if (sorter == null) {
                sorter = new VariantBuilder();
            }
            appendCanonical(sorter.canonicalize(value).root());
        }
    }

    /** Drops the text. Call it before the bytes of a value's metadata change. */
    public void clear() {
        out.clear();
        keyTexts.use(VariantMetadata.EMPTY);
    }

    private void write(VariantValue value) {
        switch (value.type()) {
            case OBJECT -> writeObject(value.asObject());
            case ARRAY -> writeArray(value.asArray());
            case STRING ->
                    out.writeString(value.bytes(), value.payloadOffset(), value.payloadLength());
            case NULL -> out.writeNull();
            case BOOLEAN -> out.writeBoolean(value.booleanValue());
            case INT8, INT16, INT32, INT64 -> out.writeDecimal(value.longValue(), 0);
            case DECIMAL4, DECIMAL8 -> {
                if (value.scale() <= Decimals.LONG_DIGITS) {
                    out.writeDecimal(value.longValue(), value.scale());
                } else {
                    writeAsText(value);
                }
            }
            default -> writeAsText(value);
        }
    }

    private void writeObject(VariantObject object) {

        out.open('{');
        for (int i = 0, previous = 0; i < object.size(); i++) {
            int id = object.keyId(i);
            if (checksOrder && i > 0 && !keyTexts.precedes(previous, id)) {
                outOfOrder = true;
            }
            previous = id;
            keyTexts.write(id, out);
            write(object.value(i));
        }
        out.close('}');
    }

    private void writeArray(VariantArray array) {
        out.open('[');
        for (int i = 0; i < array.size(); i++) {
            write(array.get(i));
        }
        out.close(']');
    }

    /** Writes a scalar that has no faster way. It is a JSON string unless it is a finite number. */
    private void writeAsText(VariantValue value) {
        String text = value.type() == VariantType.BINARY ? base64(value) : scalars.of(value);
        boolean isNumber =
                switch (value.type()) {
                    case FLOAT -> Float.isFinite(value.floatValue());
                    case DOUBLE -> Double.isFinite(value.doubleValue());
                    default -> value.type().isExactNumber();
                };
        out.writeRaw((isNumber ? text : '"' + text + '"').getBytes(StandardCharsets.UTF_8));
    }

    private static String base64(VariantValue value) {
        int start = value.payloadOffset();
        return Base64.getEncoder()
                .encodeToString(
                        Arrays.copyOfRange(value.bytes(), start, start + value.payloadLength()));
    }
}
