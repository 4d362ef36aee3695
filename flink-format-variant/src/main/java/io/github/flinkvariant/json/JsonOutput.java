package io.github.flinkvariant.json;

import com.fasterxml.jackson.core.io.CharTypes;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.flinkvariant.encoding.ByteBuilder;
import io.github.flinkvariant.encoding.Bytes;
import io.github.flinkvariant.encoding.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A buffer of JSON text, on Jackson's number writer and escape table. Jackson's generator is not
 * used because it takes keys and decimals only as objects, whose making took most of the time.
 */
final class JsonOutput {
    private static final int RETAINED_BYTES = 1 << 20;
    private static final int MAX_LONG_LENGTH = 20;
    private static final long SPACES = 0x2020202020202020L;
    private static final int[] ESCAPES = CharTypes.get7BitOutputEscapes();
    private static final byte[] HEX_DIGITS = CharTypes.copyHexBytes(true);

    private final ByteBuilder text = new ByteBuilder();

    void clear() {
        if (text.retainedBytes() > RETAINED_BYTES) {
            text.release();
        }
        text.clear();
    }

    byte[] toByteArray() {
        return text.toByteArray();
    }

    void write(char punctuation) {
        text.write(punctuation);
    }

    void write(byte[] json) {
        text.write(json);
    }

    void write(String json) {
        text.write(json.getBytes(StandardCharsets.UTF_8));
    }

    void writeLong(long value) {
        int at = text.extend(MAX_LONG_LENGTH);
        text.truncate(NumberOutput.outputLong(value, text.array(), at));
    }

    /** Writes a decimal without an exponent or trailing zeros. */
    void writeDecimal(long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        int first = text.size() + (digits < 0 ? 1 : 0);
        writeLong(digits);
        if (places == 0) {
            return;
        }
        int count = text.size() - first;
        int added = 1 + Math.max(0, places + 1 - count);
        int end = text.extend(added);
        byte[] out = text.array();
        int fraction = Math.min(places, count);
        System.arraycopy(out, end - fraction, out, end - fraction + added, fraction);
        Arrays.fill(out, end - fraction, end - fraction + added, (byte) '0');
        out[end + added - places - 1] = '.';
    }

    /** Writes a string, after checking that it is well-formed UTF-8. */
    void writeString(byte[] utf8, int offset, int length) {
        int start = text.extend(1 + length + Long.BYTES) + 1;
        byte[] out = text.array();
        out[start - 1] = '"';
        // One pass copies the text and learns whether it needs more.
        long seen = 0;
        long specials = 0;
        for (int at = 0; ; at += Long.BYTES) {
            int left = length - at;
            long word = Bytes.getPartialLong(utf8, offset + at, left);
            word |= left < Long.BYTES ? SPACES << (left * Byte.SIZE) : 0;
            Bytes.putLong(out, start + at, word);
            seen |= word;
            specials |= JsonText.specialBytes(word);
            if (left <= Long.BYTES) {
                break;
            }
        }
        if ((seen & Utf8.HIGH_BITS) != 0) {
            Utf8.check(utf8, offset, length);
        }
        text.truncate(specials == 0 ? start + length : start);
        if (specials != 0) {
            writeEscaped(utf8, offset, offset + length);
        }
        text.write('"');
    }

    private void writeEscaped(byte[] utf8, int from, int to) {
        int unwritten = from;
        for (int at = from; at < to; at++) {
            int escape = utf8[at] < 0 ? 0 : ESCAPES[utf8[at]];
            if (escape == 0) {
                continue;
            }
            text.write(utf8, unwritten, at - unwritten);
            unwritten = at + 1;
            text.write('\\');
            if (escape > 0) {
                text.write(escape);
            } else {
                write("u00");
                text.write(HEX_DIGITS[utf8[at] >> 4]);
                text.write(HEX_DIGITS[utf8[at] & 0xF]);
            }
        }
        text.write(utf8, unwritten, to - unwritten);
    }
}
