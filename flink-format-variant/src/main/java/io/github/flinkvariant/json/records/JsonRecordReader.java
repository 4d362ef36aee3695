package io.github.flinkvariant.json.records;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantException.Reason;
import io.github.flinkvariant.json.JsonText;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sequence of JSON documents: one per line, indented, or back to back. Each document is a
 * record, or, given a records path, holds any number of them.
 *
 * <p>{@link #next} throws a {@link VariantException} for a bad record. {@link #describe} then says
 * where it is, and {@link #skipBadRecord} moves on.
 */
public final class JsonRecordReader {
    /** Enough of a record's start for an excerpt. */
    private static final int EXCERPT_BYTES = 256;

    /** Where the window stands, which decides how to get past a bad record. */
    private enum Place {
        AT_RECORD,
        IN_ENVELOPE,
        BEHIND_RECORD
    }

    private final Window window;
    private final ValueScanner values;
    private final Recovery recovery;
    private final @Nullable PathWalker walker;

    private Place place = Place.BEHIND_RECORD;
    private boolean inDocument;
    private long documentOffset;
    private long recordsInDocument;

    /**
     * @param recordsPath a path that ends in a wildcard, or null if documents are records
     * @param keepsText whether {@link #skipBadRecord} returns more than a record's start
     */
    public JsonRecordReader(
            JsonToVariant parser, @Nullable VariantPath recordsPath, boolean keepsText) {
        this.window = new Window(keepsText ? JsonText.MAX_BYTES : EXCERPT_BYTES);
        this.values = new ValueScanner(window, parser);
        this.recovery = new Recovery(window, values);
        this.walker = recordsPath == null ? null : new PathWalker(window, values, recordsPath);
    }

    /**
     * Starts on a stream that stands {@code offset} bytes into its file, to read it at most to
     * {@code end}. Throws a {@link VariantException} if the file is not in UTF-8 at all.
     */
    public void open(InputStream input, long offset, long end) throws IOException {
        window.open(input, offset, end);
        inDocument = false;
        window.prefetch();
        if (offset == 0 && JsonText.isWideEncoding(window.bytes(), 0, window.limit())) {
            throw JsonText.wideEncoding();
        }
    }

    public void open(byte[] message) {
        window.open(message);
        inDocument = false;
    }

    /** The next record, or null at the end of the input. */
    public @Nullable EncodedVariant next() throws IOException {
        while (inDocument || moveToDocument()) {
            EncodedVariant record = walker == null ? readDocument() : readElement(walker);
            if (record != null) {
                return record;
            }
        }
        return null;
    }

    /** How far the input has been read. */
    public long offset() {
        return window.offset();
    }

    /** Where the last record's document starts. */
    public long documentOffset() {
        return documentOffset;
    }

    /** How many records, good or bad, have been read from that document. */
    public long recordsInDocument() {
        return recordsInDocument;
    }

    /** Locates a failure of {@link #next}, or one that the caller found in the last record. */
    public BadRecord describe(VariantException failure) {
        String problem = String.valueOf(failure.getMessage());
        if (place == Place.BEHIND_RECORD) {
            byte[] start = window.marked(EXCERPT_BYTES);
            String excerpt = JsonText.excerpt(start, 0, start.length);
            return new BadRecord(failure.reason(), problem, window.markOffset(), 0, excerpt);
        }
        byte[] bytes = window.bytes();
        int start = window.position();
        int stop = Math.min(start + values.length(), window.limit());
        // A repeated key or an excess of size shows only at the end, which is not where it lies.
        if (failure.reason() == Reason.DUPLICATE_KEY || failure.reason() == Reason.TOO_LARGE) {
            String excerpt = JsonText.excerpt(bytes, start, stop);
            return new BadRecord(failure.reason(), problem, window.offset(), 0, excerpt);
        }
        int fault = stop;
        while (fault > start && JsonText.isWhitespace(bytes[fault - 1])) {
            fault--;
        }
        int lines = 0;
        for (int at = start; at < fault; at++) {
            lines += bytes[at] == '\n' ? 1 : 0;
        }
        // Broken syntax spoils the rest of its line. Behind any other fault, a good record may
        // follow.
        int end = failure.reason() == Reason.MALFORMED ? window.limit() : fault;
        String excerpt = JsonText.excerpt(bytes, start, fault, end);
        return new BadRecord(failure.reason(), problem, window.offset(), lines, excerpt);
    }

    /** Moves behind the bad record, and returns its text. */
    public byte[] skipBadRecord(Reason reason) throws IOException {
        recovery.begin();
        // Unless the syntax is broken, quotes and brackets show where a record ends.
        boolean delimited = reason != Reason.MALFORMED && place != Place.IN_ENVELOPE;
        if (place != Place.BEHIND_RECORD
                && !(delimited && recovery.skipValue() && endsProperly())) {
            inDocument = false;
            if (delimited) {
                recovery.skipToRecordStart();
            } else if (window.offset() == documentOffset) {
                recovery.skipFromRecordStart();
            } else {
                recovery.skipFromMember();
            }
        }
        return window.marked(JsonText.MAX_BYTES);
    }

    private boolean endsProperly() throws IOException {
        values.forget();
        try {
            return walker != null ? walker.endsMember() : values.endsDocument();
        } catch (VariantException e) {
            return false; // More whitespace follows than the window can hold.
        }
    }

    private boolean moveToDocument() throws IOException {
        window.mark();
        int next = window.skipWhitespace();
        // Files that were joined end to end have a byte order mark each.
        while (next > Byte.MAX_VALUE && window.byteOrderMarkLength(0) > 0) {
            window.advance(window.byteOrderMarkLength(0));
            next = window.skipWhitespace();
        }
        if (next == Window.END) {
            return false;
        }
        window.mark();
        documentOffset = window.offset();
        recordsInDocument = 0;
        return true;
    }

    private EncodedVariant readDocument() throws IOException {
        recordsInDocument++;
        place = Place.AT_RECORD;
        EncodedVariant record = values.parse();
        checkDocumentEnd();
        values.accept();
        place = Place.BEHIND_RECORD;
        return record;
    }

    private @Nullable EncodedVariant readElement(PathWalker envelope) throws IOException {
        recordsInDocument++;
        place = Place.IN_ENVELOPE;
        values.forget();
        if (inDocument) {
            window.mark();
        } else {
            inDocument = true;
            envelope.begin();
        }
        if (envelope.advance()) {
            window.mark();
            place = Place.AT_RECORD;
            EncodedVariant record = values.parse();
            envelope.acceptMember();
            place = Place.BEHIND_RECORD;
            return record;
        }
        checkDocumentEnd();
        inDocument = false;
        place = Place.BEHIND_RECORD;
        VariantException mismatch = envelope.mismatch();
        if (mismatch != null) {
            throw mismatch;
        }
        return null;
    }

    private void checkDocumentEnd() throws IOException {
        if (!values.endsDocument()) {
            throw JsonText.invalid("Text follows the value");
        }
    }
}
