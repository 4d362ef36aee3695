package io.github.flinkvariant.internal.debezium;

import java.util.Arrays;

/**
 * The text of a well-formed JSON object, which proves the syntax of any that differs from it only
 * in runs of digits. From one event to the next, {@code source} changes only its times and
 * positions, and comparing it is several times quicker than parsing it.
 */
final class KnownObject {
    static final int MAX_BYTES = 4096;

    /** From the backslash of a Unicode escape to its last digit. */
    private static final int ESCAPE_REACH = 5;

    private final byte[] known;

    KnownObject(byte[] text, int from, int to) {
        this.known = Arrays.copyOfRange(text, from, to);
    }

    /** Where such an object ends, or -1 if what starts at {@code from} has to be parsed. */
    int endOfLike(byte[] text, int from) {
        int ours = 0;
        int theirs = from;
        while (true) {
            int end = theirs + Math.min(known.length - ours, text.length - theirs);
            int same = Arrays.mismatch(known, ours, known.length, text, theirs, end);
            if (same < 0) {
                return end;
            }
            while (same > 0 && isDigit(known[ours + same - 1])) {
                same--;
            }
            ours += same;
            theirs += same;
            int ourDigits = digitsAt(known, ours);
            int theirDigits = digitsAt(text, theirs);
            boolean leadingZero = theirDigits > 1 && text[theirs] == '0';
            if (ourDigits == 0 || theirDigits == 0 || leadingZero || followsUnicodeEscape(ours)) {
                return -1;
            }
            ours += ourDigits;
            theirs += theirDigits;
        }
    }

    private boolean followsUnicodeEscape(int at) {
        for (int before = Math.max(0, at - ESCAPE_REACH); before < at; before++) {
            if (known[before] == '\\' && known[before + 1] == 'u') {
                return true;
            }
        }
        return false;
    }

    static int digitsAt(byte[] text, int from) {
        int at = from;
        while (at < text.length && isDigit(text[at])) {
            at++;
        }
        return at - from;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
