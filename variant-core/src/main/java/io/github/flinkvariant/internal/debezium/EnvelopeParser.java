package io.github.flinkvariant.internal.debezium;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantException.Reason;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.json.JsonDialect;
import io.github.flinkvariant.json.JsonToVariant;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses an envelope member by member, so that {@code before} and {@code after} become Variants of
 * their own with no copy, and what no column needs is only checked for syntax.
 */
final class EnvelopeParser {
    /** A topic may hold several tables. Each message repeats its table's schema, byte for byte. */
    private static final int RECENT_SCHEMAS = 64;

    private static final int MAX_RECENT_SCHEMA_BYTES = 1 << 18;

    private static final String[] COMMON_OPS = {"c", "u", "r", "d"};
    private static final byte[][] QUOTED_OPS =
            Stream.of(COMMON_OPS).map(EnvelopeParser::quoted).toArray(byte[][]::new);

    private enum Member {
        BEFORE,
        AFTER,
        SOURCE,
        OP,
        TS_MS,
        TRANSACTION,
        SCHEMA,
        PAYLOAD,
        OTHER;

        private static final Member[] ALL = values();
        private static final byte[][] QUOTED =
                Stream.of(ALL)
                        .map(each -> quoted(each.name().toLowerCase(Locale.ROOT)))
                        .toArray(byte[][]::new);
    }

    private final EnvelopeText text;
    private final boolean allowsDuplicateKeys;
    private final boolean keepsMetadata;
    private final VariantBuilder builder = new VariantBuilder();
    private final Deque<EnvelopeSchema> recentSchemas = new ArrayDeque<>();

    /** The members of the current envelope that have been read, and not just skipped. */
    private final Set<Member> seen = EnumSet.noneOf(Member.class);

    private @Nullable EncodedVariant before;
    private @Nullable EncodedVariant after;
    private @Nullable EncodedVariant source;
    private @Nullable EncodedVariant timestamp;
    private @Nullable String op;
    private @Nullable EnvelopeSchema schema;
    private boolean tombstone;

    EnvelopeParser(JsonDialect dialect, boolean keepsMetadata) {
        this.text = new EnvelopeText(new JsonToVariant(dialect));
        this.allowsDuplicateKeys = dialect.allowDuplicateKeys();
        this.keepsMetadata = keepsMetadata;
    }

    void open(byte[] input, int from) {
        text.open(input, from);
    }

    /** Behind the last envelope, or near its fault. */
    int position() {
        return text.position();
    }

    boolean hasNext() {
        return text.peek() >= 0;
    }

    /** The next envelope, or null if that is a tombstone. */
    @Nullable ChangeEvent next() {
        forgetEnvelope();
        readEnvelope(true);
        if (tombstone && !seen.contains(Member.OP)) {
            return null;
        }
        if (op == null) {
            throw new VariantException(
                    Reason.MISMATCH, "It is not a Debezium envelope, as it has no 'op'");
        }
        return new ChangeEvent(
                op,
                image(before),
                image(after),
                source,
                timestamp,
                schema == null || !keepsMetadata ? null : ByteBuffer.wrap(schema.text));
    }

    private void forgetEnvelope() {
        seen.clear();
        before = null;
        after = null;
        source = null;
        timestamp = null;
        op = null;
        schema = null;
        tombstone = false;
    }

    private @Nullable EncodedVariant image(@Nullable EncodedVariant row) {
        return row == null || schema == null ? row : schema.retype(row, builder);
    }

    private void readEnvelope(boolean outermost) {
        if (!text.accept('{')) {
            tombstone = text.parseValue().isNull();
            return;
        }
        Member member = Member.OTHER;
        for (boolean more = text.peek() != '}'; more; more = text.accept(',')) {
            member = readKey(member);
            text.expect(':');
            if (member == Member.PAYLOAD && outermost) {
                readEnvelope(false);
            } else if (member == Member.SCHEMA && outermost && text.peek() == '{') {
                schema = readSchema();
            } else if (isNeeded(member)) {
                read(member);
            } else if (member == Member.SOURCE) {
                text.skipRecurringValue();
            } else if (!text.acceptNull() && !text.acceptCount()) {
                text.skipValue();
            }
        }
        text.expect('}');
    }

    private boolean isNeeded(Member member) {
        return switch (member) {
            case BEFORE, AFTER, OP -> true;
            case SOURCE, TS_MS -> keepsMetadata;
            case TRANSACTION, SCHEMA, PAYLOAD, OTHER -> false;
        };
    }

    private void read(Member member) {
        if (!seen.add(member) && !allowsDuplicateKeys) {
            throw new VariantException(Reason.DUPLICATE_KEY, "The envelope repeats a key");
        }
        switch (member) {
            case OP -> op = readOp();
            case BEFORE -> before = readRow();
            case AFTER -> after = readRow();
            case SOURCE -> source = text.parseValue();
            default -> timestamp = text.parseValue();
        }
    }

    private @Nullable EncodedVariant readRow() {
        if (text.acceptNull()) {
            return null;
        }
        boolean object = text.peek() == '{';
        EncodedVariant row = text.parseValue();
        if (!object) {
            throw new VariantException(Reason.MISMATCH, "Its 'before' or 'after' is not an object");
        }
        return row;
    }

    /** Members mostly come in the order of the enum, so the search starts behind the last. */
    private Member readKey(Member last) {
        if (text.peek() != '"') {
            throw text.unexpected('"');
        }
        for (int step = 1; step <= Member.ALL.length; step++) {
            int candidate = (last.ordinal() + step) % Member.ALL.length;
            if (text.accept(Member.QUOTED[candidate])) {
                return Member.ALL[candidate];
            }
        }
        text.skipValue();
        return Member.OTHER;
    }

    /** Null if the value is not a string. */
    private @Nullable String readOp() {
        text.peek();
        for (int i = 0; i < COMMON_OPS.length; i++) {
            if (text.accept(QUOTED_OPS[i])) {
                return COMMON_OPS[i];
            }
        }
        VariantValue value = text.parseValue().root();
        return value.type() == VariantType.STRING ? value.stringValue() : null;
    }

    private EnvelopeSchema readSchema() {
        for (EnvelopeSchema recent : recentSchemas) {
            if (text.accept(recent.text)) {
                return recent;
            }
        }
        int start = text.position();
        EncodedVariant parsed = text.parseValue();
        EnvelopeSchema fresh = new EnvelopeSchema(text.since(start), parsed.root());
        if (fresh.text.length <= MAX_RECENT_SCHEMA_BYTES) {
            recentSchemas.addFirst(fresh);
            if (recentSchemas.size() > RECENT_SCHEMAS) {
                recentSchemas.removeLast();
            }
        }
        return fresh;
    }

    private static byte[] quoted(String text) {
        return Utf8.encode('"' + text + '"');
    }
}
