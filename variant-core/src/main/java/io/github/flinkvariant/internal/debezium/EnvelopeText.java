package io.github.flinkvariant.internal.debezium;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.json.JsonText;
import io.github.flinkvariant.json.JsonToVariant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A position in the text of envelopes, which moves over punctuation and whole JSON values. */
final class EnvelopeText {
    private static final byte[] NULL = Utf8.encode("null");

    /** A longer text, such as a schema, is compared only up to its first difference. */
    private static final int SHORT_BYTES = 16;

    private final JsonToVariant json;
    private @Nullable KnownObject lastSkipped;
    private byte[] text = {};
    private int position;

    EnvelopeText(JsonToVariant json) {
        this.json = json;
    }

    void open(byte[] input, int from) {
        text = input;
        position = from + JsonText.byteOrderMarkLength(input, from, input.length);
    }

    int position() {
        return position;
    }

    /** A copy of the text from an earlier position to this one. */
    byte[] since(int start) {
        return Arrays.copyOfRange(text, start, position);
    }

    /** Moves to the next byte that is not whitespace and returns it, or -1 at the end. */
    int peek() {
        while (position < text.length && JsonText.isWhitespace(text[position])) {
            position++;
        }
        return position < text.length ? text[position] & 0xFF : -1;
    }

    boolean accept(byte[] expected) {
        boolean found =
                expected.length <= text.length - position
                        && (expected.length <= SHORT_BYTES
                                ? Bytes.equal(text, position, expected, 0, expected.length)
                                : Arrays.equals(
                                        text,
                                        position,
                                        position + expected.length,
                                        expected,
                                        0,
                                        expected.length));
        position += found ? expected.length : 0;
        return found;
    }

    boolean accept(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    boolean acceptNull() {
        return peek() == 'n' && accept(NULL);
    }

    /**
     * Moves over a positive integer, such as a timestamp, if a comma or a closing brace ends it.
     */
    boolean acceptCount() {
        int end = peek() == '0' ? position : position + KnownObject.digitsAt(text, position);
        boolean found =
                end > position && end < text.length && (text[end] == ',' || text[end] == '}');
        position = found ? end : position;
        return found;
    }

    void expect(char expected) {
        if (!accept(expected)) {
            throw unexpected(expected);
        }
    }

    VariantException unexpected(char expected) {
        return JsonText.invalid(
                peek() < 0
                        ? "The text ends before the value is complete"
                        : "Expected '" + expected + "'");
    }

    EncodedVariant parseValue() {
        try {
            return json.parseFirst(text, position, text.length);
        } finally {
            position = json.position();
        }
    }

    /** Checks a value's syntax, and moves behind it. */
    void skipValue() {
        try {
            json.skipFirst(text, position, text.length);
        } finally {
            position = json.position();
        }
    }

    /** Skips a value that is likely to be much the same as the last one skipped in this way. */
    void skipRecurringValue() {
        boolean object = peek() == '{';
        int start = position;
        int end = lastSkipped == null ? -1 : lastSkipped.endOfLike(text, start);
        if (end >= 0) {
            position = end;
            return;
        }
        skipValue();
        if (object && position - start <= KnownObject.MAX_BYTES) {
            lastSkipped = new KnownObject(text, start, position);
        }
    }
}
