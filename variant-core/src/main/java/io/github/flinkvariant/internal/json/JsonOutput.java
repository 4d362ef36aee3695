package io.github.flinkvariant.internal.json;

import com.fasterxml.jackson.core.io.CharTypes;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.encoding.Decimals;
import io.github.flinkvariant.internal.encoding.Utf8;
import java.util.Arrays;

/**
 * A buffer of JSON text, on Jackson's number writer and escape table. Jackson's generator is not
 * used because it takes keys and decimals only as objects, whose making took most of the time.
 *
 * <p>Every value is written with a comma behind it, which a closing bracket then replaces. That
 * halves the number of writes, and needs no state for each level.
 */
public final class JsonOutput {
    /** A short key's text, with its quotes and colon, is kept as its length and three words. */
    public static final int KEY_LONGS = 4;

    private static final int RETAINED_BYTES = 1 << 20;

    /** Room for a number, or for the punctuation and the spare word around a string. */
    private static final int SPARE_BYTES = 64;

    private static final long SPACES = 0x2020202020202020L;
    private static final int[] ESCAPES = CharTypes.get7BitOutputEscapes();
    private static final byte[] HEX_DIGITS = CharTypes.copyHexBytes(true);
    private static final long NULL = wordOf("null");
    private static final long TRUE = wordOf("true");
    private static final long FALSE = wordOf("false");

    private byte[] text = {};
    private int size;

    void clear() {
        if (text.length > RETAINED_BYTES) {
            text = new byte[0];
        }
        size = 0;
    }

    public int size() {
        return size;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** The one value written. */
    public byte[] toByteArray() {
        return Arrays.copyOf(text, size - 1);
    }

    public void open(char bracket) {
        reserve(0)[size++] = (byte) bracket;
    }

    public void close(char bracket) {
        byte[] out = reserve(0);
        int at = out[size - 1] == ',' ? size - 1 : size;
        out[at] = (byte) bracket;
        endValue(at + 1);
    }

    public void writeNull() {
        Bytes.putLong(reserve(0), size, NULL);
        endValue(size + "null".length());
    }

    public void writeBoolean(boolean value) {
        Bytes.putLong(reserve(0), size, value ? TRUE : FALSE);
        endValue(size + (value ? "true".length() : "false".length()));
    }

    /** Writes a value that is JSON already. */
    void writeRaw(byte[] json) {
        System.arraycopy(json, 0, reserve(json.length), size, json.length);
        endValue(size + json.length);
    }

    /** Writes a number of at most {@link Decimals#LONG_DIGITS} places, without trailing zeros. */
    public void writeDecimal(long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        byte[] out = reserve(0);
        if (places == 0) {
            endValue(NumberOutput.outputLong(digits, out, size));
            return;
        }
        long one = Decimals.powerOfTen(places);
        out[size] = '-';
        int start = size + (int) (digits >>> (Long.SIZE - 1));
        int point = NumberOutput.outputLong(Math.abs(digits / one), out, start);
        // Adding one keeps the fraction's leading zeros, and the point takes its place.
        endValue(NumberOutput.outputLong(one + Math.abs(digits % one), out, point));
        out[point] = '.';
    }

    public void writeKey(byte[] utf8, int offset, int length) {
        writeString(utf8, offset, length);
        text[size - 1] = ':';
    }

    /** Stores the key that was written from {@code start} on, if it is short. */
    public void keepKey(int start, long[] kept, int at) {
        int length = size - start;
        if (length <= (KEY_LONGS - 1) * Long.BYTES) {
            kept[at] = length;
            for (int word = 1; word < KEY_LONGS; word++) {
                kept[at + word] = Bytes.getLong(text, start + (word - 1) * Long.BYTES);
            }
        }
    }

    public void writeKeptKey(long[] kept, int at) {
        byte[] out = reserve(0);
        int start = size;
        Bytes.putLong(out, start, kept[at + 1]);
        Bytes.putLong(out, start + Long.BYTES, kept[at + 2]);
        Bytes.putLong(out, start + 2 * Long.BYTES, kept[at + 3]);
        size = start + (int) kept[at];
    }

    /** Writes a string, after checking that it is well-formed UTF-8. */
    public void writeString(byte[] utf8, int offset, int length) {
        byte[] out = reserve(length);
        int start = size + 1;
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
        int end = specials == 0 ? start + length : writeEscaped(utf8, offset, length, start);
        text[end] = '"';
        endValue(end + 1);
    }

    /** Writes text from {@code start} on, and returns where it ends. */
    private int writeEscaped(byte[] utf8, int offset, int length, int start) {
        byte[] out = text;
        int end = start;
        for (int i = 0; i < length; i++) {
            byte next = utf8[offset + i];
            int escape = next < 0 ? 0 : ESCAPES[next];
            if (escape == 0) {
                out[end++] = next;
                continue;
            }
            out = reserve(end - size + length - i);
            out[end++] = '\\';
            if (escape > 0) {
                out[end++] = (byte) escape;
            } else {
                out[end++] = 'u';
                out[end++] = '0';
                out[end++] = '0';
                out[end++] = HEX_DIGITS[next >> 4];
                out[end++] = HEX_DIGITS[next & 0xF];
            }
        }
        return end;
    }

    private static long wordOf(String literal) {
        return Bytes.getPartialLong(Utf8.encode(literal), 0, literal.length());
    }

    private void endValue(int end) {
        text[end] = ',';
        size = end + 1;
    }

    /** Makes room for this many bytes and the spare ones, and returns the storage. */
    private byte[] reserve(int length) {
        if (length + SPARE_BYTES > text.length - size) {
            int needed = Math.addExact(size, length + SPARE_BYTES);
            text = Arrays.copyOf(text, Math.max(needed, 2 * text.length));
        }
        return text;
    }
}
