package io.github.flinkvariant.json.records;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.json.JsonText;
import java.io.IOException;

/**
 * Moves a window past bad text of any length, without passing the start of a good record and
 * without stopping at a fragment of the bad one.
 */
final class Recovery {
    /** Lines that each end open nest in one another, and a try from each reads all the rest. */
    private static final int MAX_RETRIED_DEPTH = 16;

    private final Window window;
    private final ValueScanner values;

    /** The last byte passed that was not whitespace. */
    private int previous;

    /** Up to this offset, lines that end open count as part of the bad record, without a try. */
    private long deepTextEnd;

    Recovery(Window window, ValueScanner values) {
        this.window = window;
        this.values = values;
    }

    /** Starts on the value that the scanner has just failed to read. */
    void begin() {
        deepTextEnd = values.depth() > MAX_RETRIED_DEPTH ? window.offset() + values.length() : 0;
    }

    /**
     * Passes a value that broke a rule or a limit, by its quotes and brackets alone. Returns false
     * if it turns out to be cut short.
     */
    boolean skipValue() throws IOException {
        int first = window.peek();
        if (first == '"') {
            return skipString();
        }
        pass();
        if (first != '{' && first != '[') {
            while (window.peek() != Window.END && "+-.eE0123456789".indexOf(window.peek()) >= 0) {
                pass();
            }
            return first == '-' || Character.isDigit(first);
        }
        for (long depth = 1; depth > 0; ) {
            if (atRecordStart()) {
                return false;
            }
            if (window.peek() != '"') {
                int next = pass();
                depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
            } else if (!skipString()) {
                return false;
            }
        }
        return true;
    }

    /** Moves to a later line that can start a record. */
    void skipFromRecordStart() throws IOException {
        pass();
        skipToRecordStart();
    }

    /** Moves on from inside a document, where a good one may have been mistaken for a member. */
    void skipFromMember() throws IOException {
        previous = window.beforeWhitespace();
        if (window.atLineStart() && (!expectsMember(previous) || isWellFormed())) {
            skipToRecordStart();
        } else {
            skipFromRecordStart();
        }
    }

    /** Moves to a line that can start a record, which may be the current one. */
    void skipToRecordStart() throws IOException {
        while (!atRecordStart()) {
            pass();
        }
    }

    /** Whether a record can start here. A fragment that starts here is passed. */
    private boolean atRecordStart() throws IOException {
        int next = window.peek();
        if (next == Window.END) {
            return true;
        }
        if (!window.atLineStart()
                || !canStartRecord(next)
                || (window.offset() < deepTextEnd && endsOpen())) {
            return false;
        }
        if (expectsMember(previous) && isFollowedLikeAMember()) {
            values.accept();
            previous = 0;
            return false;
        }
        return true;
    }

    /** Whether a member is still expected at the next line that could start a record. */
    private boolean endsOpen() throws IOException {
        int last = 0;
        boolean lineStart = false;
        for (int ahead = 0; ahead < JsonText.MAX_BYTES; ahead++) {
            int next = window.peek(ahead);
            if (next == Window.END || (lineStart && canStartRecord(next))) {
                break;
            }
            lineStart = JsonText.isLineEnd(next);
            last = JsonText.isWhitespace(next) ? last : next;
        }
        return expectsMember(last);
    }

    private boolean isWellFormed() throws IOException {
        try {
            values.checkSyntax();
            return true;
        } catch (VariantException e) {
            return false;
        }
    }

    private boolean isFollowedLikeAMember() throws IOException {
        try {
            values.checkSyntax();
            return continuesContainer(values.follower());
        } catch (VariantException e) {
            return false;
        }
    }

    private boolean skipString() throws IOException {
        pass();
        boolean escaped = false;
        while (window.peek() != Window.END && !JsonText.isLineEnd(window.peek())) {
            int next = pass();
            if (next == '"' && !escaped) {
                return true;
            }
            escaped = next == '\\' && !escaped;
        }
        return false;
    }

    private int pass() throws IOException {
        int next = window.peek();
        if (next != Window.END) {
            window.advance(1);
        }
        if (!JsonText.isWhitespace(next)) {
            previous = next;
        }
        return next;
    }

    private static boolean canStartRecord(int character) {
        return !JsonText.isWhitespace(character) && !continuesContainer(character);
    }

    private static boolean expectsMember(int character) {
        return character == ',' || character == ':' || character == '[' || character == '{';
    }

    private static boolean continuesContainer(int character) {
        return character == ',' || character == ':' || character == ']' || character == '}';
    }
}
