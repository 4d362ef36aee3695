package io.github.flinkvariant.json.records;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.json.JsonText;
import io.github.flinkvariant.json.JsonToVariant;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the value at a window's position, and at what follows it, before the window moves. Where
 * the window's array cuts the value short, the array is extended and the value read again.
 */
final class ValueScanner {
    /** A token cut by the array's end can stop the parser this many bytes early. */
    private static final int CUT_TOKEN_BYTES = 8;

    private final Window window;
    private final JsonToVariant parser;
    private int length;

    ValueScanner(Window window, JsonToVariant parser) {
        this.window = window;
        this.parser = parser;
    }

    EncodedVariant parse() throws IOException {
        return Objects.requireNonNull(scan(true));
    }

    void checkSyntax() throws IOException {
        scan(false);
    }

    /** How far from the window's position the value ends, or its fault lies. */
    int length() {
        return length;
    }

    /** How deep in the value its fault lies. */
    int depth() {
        return parser.depth();
    }

    /** Moves the window behind the value. */
    void accept() {
        window.advance(length);
        length = 0;
    }

    /** Forgets the value, so that the checks on what follows apply at the window's position. */
    void forget() {
        length = 0;
    }

    /** The first byte after the value that is not whitespace. */
    int follower() throws IOException {
        int ahead = length;
        while (JsonText.isWhitespace(window.peek(ahead))) {
            ahead++;
        }
        return window.peek(ahead);
    }

    /** Whether a line end, or the start of another object or array, follows the value. */
    boolean endsDocument() throws IOException {
        int ahead = length;
        int next = window.peek(ahead);
        while (next == ' ' || next == '\t') {
            next = window.peek(++ahead);
        }
        return JsonText.isLineEnd(next)
                || next == Window.END
                || next == '{'
                || next == '['
                || window.byteOrderMarkLength(ahead) > 0;
    }

    private @Nullable EncodedVariant scan(boolean build) throws IOException {
        window.prefetch();
        for (; ; window.extend()) {
            int start = window.position();
            int end = start + Math.min(window.limit() - start, Window.MAX_CAPACITY);
            try {
                EncodedVariant variant = null;
                if (build) {
                    variant = parser.parseFirst(window.bytes(), start, end);
                } else {
                    parser.skipFirst(window.bytes(), start, end);
                }
                if (sawEnough()) {
                    return variant;
                }
            } catch (VariantException e) {
                if (sawEnough()) {
                    throw e;
                }
            }
        }
    }

    private boolean sawEnough() {
        length = parser.position() - window.position();
        if (length > JsonText.MAX_BYTES) {
            throw JsonText.tooLarge();
        }
        return window.holdsRest() || window.limit() - parser.position() > CUT_TOKEN_BYTES;
    }
}
