package io.github.flinkvariant.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.JsonTokenId;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.encoding.Utf8;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Parses strict JSON in UTF-8 into canonical Variants. Bad input gives a {@link VariantException}.
 *
 * <p>An instance caches keys and metadata, so keep one for many values. It is not thread-safe.
 */
public final class JsonToVariant {
    /** The tails of Jackson's messages that speak of its own settings and positions. */
    private static final Pattern JACKSON_DETAIL =
            Pattern.compile(
                    "(: enable `| \\(not recognized as| \\(for \\w+ starting|: was expecting \\(JSON"
                            + "| \\(JSON String, ).*",
                    Pattern.DOTALL);

    /**
     * Jackson stores a reference for each token. G1 makes that store dear in an object that has
     * grown old, so the tokenizer is replaced while it is young.
     */
    private static final int VALUES_PER_TOKENIZER = 4096;

    private JsonTokens tokens = new JsonTokens();
    private int valuesRead;
    private final VariantBuilder builder;
    private final JsonNumbers numbers;

    /** A parser that refuses repeated keys and oversized numbers. */
    public JsonToVariant() {
        this(false, false);
    }

    /**
     * @param allowDuplicateKeys whether the last of an object's repeated keys wins
     * @param oversizedNumbersAsStrings whether a number that no Variant type holds is kept as text
     */
    public JsonToVariant(boolean allowDuplicateKeys, boolean oversizedNumbersAsStrings) {
        this.builder = new VariantBuilder(allowDuplicateKeys);
        this.numbers = new JsonNumbers(builder, oversizedNumbersAsStrings);
    }

    public EncodedVariant parse(String json) {
        byte[] utf8 = Utf8.encode(json);
        return parse(utf8, 0, utf8.length);
    }

    /** Parses exactly one value, which may follow a byte order mark. */
    public EncodedVariant parse(byte[] json, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, json.length);
        if (length > JsonText.MAX_BYTES) {
            throw JsonText.tooLarge();
        }
        int end = offset + length;
        try {
            int start = offset + JsonText.byteOrderMarkLength(json, offset, end);
            EncodedVariant variant = parseFirst(json, start, end);
            for (int at = position(); at < end; at++) {
                if (!JsonText.isWhitespace(json[at])) {
                    throw JsonText.invalid("Text follows the value");
                }
            }
            return variant;
        } catch (VariantException e) {
            String excerpt = JsonText.excerpt(json, offset, position(), end);
            throw new VariantException(e.reason(), e.getMessage() + ", in " + excerpt);
        }
    }

    /** Parses the first value in a range, and stops behind it. */
    public EncodedVariant parseFirst(byte[] json, int from, int to) {
        if (++valuesRead % VALUES_PER_TOKENIZER == 0) {
            tokens = new JsonTokens();
        }
        tokens.reset(json, from, to);
        builder.reset();
        try {
            do {
                appendNext();
            } while (tokens.depth() > 0);
        } catch (IOException | UncheckedIOException e) {
            throw JsonText.isWideEncoding(json, from, to) ? JsonText.wideEncoding() : invalid(e);
        }
        return builder.build();
    }

    /** Checks the syntax of the first value in a range, and stops behind it. */
    public void skipFirst(byte[] json, int from, int to) {
        tokens.reset(json, from, to);
        try {
            do {
                int depth = tokens.depth();
                if (nextValueToken().isStructStart()) {
                    VariantLimits.checkDepth(depth);
                }
                tokens.finishToken();
            } while (tokens.depth() > 0);
        } catch (IOException e) {
            throw invalid(e);
        }
    }

    /** The offset at which the last call stopped: behind its value, or near its fault. */
    public int position() {
        return tokens.position();
    }

    /** How many objects and arrays were open where the last call stopped. */
    public int depth() {
        return tokens.depth();
    }

    private void appendNext() throws IOException {
        if (tokens.inObject()) {
            if (!tokens.nextKey()) {
                builder.end();
                return;
            }
            builder.key(tokens.text(), tokens.textOffset(), tokens.textLength());
        }
        JsonToken token = nextValueToken();
        switch (token.id()) {
            case JsonTokenId.ID_START_OBJECT -> builder.beginObject();
            case JsonTokenId.ID_START_ARRAY -> builder.beginArray();
            case JsonTokenId.ID_END_ARRAY -> builder.end();
            case JsonTokenId.ID_STRING -> {
                tokens.readString();
                builder.appendString(tokens.text(), tokens.textOffset(), tokens.textLength());
            }
            case JsonTokenId.ID_NUMBER_INT, JsonTokenId.ID_NUMBER_FLOAT -> numbers.append(tokens);
            case JsonTokenId.ID_NULL -> builder.appendNull();
            default -> builder.appendBoolean(token == JsonToken.VALUE_TRUE);
        }
    }

    private JsonToken nextValueToken() throws IOException {
        JsonToken token = tokens.nextToken();
        if (tokens.depth() < 0) {
            throw JsonText.invalid("Unexpected character (']'): expected a value");
        }
        return token;
    }

    private static VariantException invalid(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        String message =
                cause instanceof JsonProcessingException json
                        ? json.getOriginalMessage()
                        : String.valueOf(cause);
        if (message.startsWith("Unexpected end-of-input")) {
            return JsonText.invalid("The text ends before the value is complete");
        }
        return JsonText.invalid(Excerpts.escape(JACKSON_DETAIL.matcher(message).replaceFirst("")));
    }
}
