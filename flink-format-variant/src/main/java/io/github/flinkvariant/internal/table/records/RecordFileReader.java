package io.github.flinkvariant.internal.table.records;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.input.BadRecord;
import io.github.flinkvariant.internal.input.NoBoundaryException;
import io.github.flinkvariant.internal.input.RecordReader;
import io.github.flinkvariant.internal.table.PacedReader;
import io.github.flinkvariant.internal.table.RowBatch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one split, whose two ends move on to the format's next cut. A checkpoint holds the offset
 * of a document in the text, and how many of its rows have been read. A record that is bad or gives
 * no row counts as one.
 */
final class RecordFileReader<T> extends PacedReader {
    private static final Logger LOG = LoggerFactory.getLogger(RecordFileReader.class);

    /** A batch covers this much text, which keeps its rows in cache until they are used. */
    private static final int BATCH_BYTES = 1 << 18;

    private final RecordFormat<T> format;
    private final BadRecords badRecords;
    private final RecordBulkFormat.Listener skipListener;
    private final FileSourceSplit split;
    private final TextFile file;
    private final RecordReader<T> records;
    private final RowMaker<T> rowMaker;
    private final LineCounter lines;

    /** The rows of the last record that are not yet in a batch. */
    private final List<RowData> rows = new ArrayList<>();

    private @Nullable InputStream text;
    private boolean opened;
    private long rowsInDocument;
    private long skipped;

    RecordFileReader(
            RecordFormat<T> format,
            BadRecords badRecords,
            RecordBulkFormat.Listener skipListener,
            FileSourceSplit split) {
        this.format = format;
        this.badRecords = badRecords;
        this.skipListener = skipListener;
        this.split = split;
        this.file = TextFile.of(split);
        this.records = format.newReader(format.keepsBadRecords());
        this.rowMaker = format.newRowMaker();
        this.lines = new LineCounter(file);
    }

    @Override
    protected @Nullable RowBatch nextBatch() throws IOException {
        try {
            if (!opened && !open()) {
                return null;
            }
            RowBatch batch = new RowBatch();
            moveRows(batch);
            long end = records.offset() + BATCH_BYTES;
            boolean more = true;
            while (more && records.offset() < end) {
                more = readRecord(batch);
            }
            return more || batch.size() > 0 ? batch : null;
        } catch (BadRecordException e) {
            throw e;
        } catch (EOFException e) {
            throw new IOException("Cannot read " + name() + ": It is cut short.", e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + name() + ": " + describe(e), e);
        }
    }

    @Override
    protected long bytesRead() {
        return records.offset();
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(text, lines);
        if (skipped > 0) {
            LOG.warn("Skipped {} bad records in {}", skipped, name());
        }
    }

    /** Returns false if no document starts in the split. */
    private boolean open() throws IOException {
        long splitEnd = split.offset() + split.length();
        CheckpointedPosition restored = split.getReaderPosition().orElse(null);
        long start = restored != null ? restored.getOffset() : firstCut(split.offset(), splitEnd);
        if (start < 0 || split.length() == 0) {
            return false;
        }
        long end = splitEnd == split.fileSize() ? -1 : firstCut(splitEnd, Long.MAX_VALUE);
        try {
            records.open(this::textFrom, start, end < 0 ? Long.MAX_VALUE : end);
        } catch (VariantException e) {
            throw new BadRecordException("Cannot read " + name() + ": " + e.getMessage() + ".");
        }
        opened = true;
        replay(restored == null ? 0 : restored.getRecordsAfterOffset());
        return true;
    }

    private InputStream textFrom(long offset) throws IOException {
        IOUtils.closeQuietly(text);
        text = file.open(offset);
        return text;
    }

    private long firstCut(long from, long to) throws IOException {
        if (from == 0) {
            return 0;
        }
        return file.isCompressed() ? -1 : format.firstCut(this::textFrom, from, to);
    }

    /** Passes over the rows that were emitted before a checkpoint, which may be inside a record. */
    private void replay(long emitted) throws IOException {
        while (rowsInDocument < emitted) {
            try {
                T record = records.next();
                if (record == null) {
                    return;
                }
                rowMaker.addRows(record, rows);
            } catch (VariantException e) {
                records.skipBadRecord(e.reason());
            }
            int passed = (int) Math.min(rows.size(), emitted - rowsInDocument);
            rows.subList(0, passed).clear();
            rowsInDocument += Math.max(1, passed);
        }
    }

    /** Returns false at the end of the split. */
    private boolean readRecord(RowBatch batch) throws IOException {
        try {
            T record = records.next();
            if (record == null) {
                return false;
            }
            rowMaker.addRows(record, rows);
        } catch (VariantException e) {
            reject(records.describe(e));
        } catch (FatalRecordException e) {
            throw e.at("line " + lines.lineAt(records.documentOffset()) + " of " + name());
        }
        if (records.recordsInDocument() == 1) {
            rowsInDocument = 0;
        }
        if (rows.isEmpty()) {
            rowsInDocument++;
        }
        moveRows(batch);
        return true;
    }

    private void moveRows(RowBatch batch) {
        for (int i = 0; i < rows.size(); i++) {
            batch.add(rows.get(i), records.documentOffset(), ++rowsInDocument);
        }
        rows.clear();
    }

    private void reject(BadRecord bad) throws IOException {
        String description = badRecords.describe(bad, placeOf(bad) + " of " + name());
        if (format.failsOnBadRecords()) {
            throw BadRecordException.avoidable(description, format.role());
        }
        byte[] original = skip(bad, description);
        if (format.keepsBadRecords()) {
            rows.add(format.errorRow(description, original));
        } else {
            skipped++;
            badRecords.logSkipped(description);
            skipListener.skipped(description);
        }
    }

    private String placeOf(BadRecord bad) throws IOException {
        if (bad.line() > 0) {
            return "line " + bad.line();
        }
        // If every split counted the lines before it, a file would take quadratic time.
        boolean countLines = split.offset() == 0 || format.failsOnBadRecords();
        return countLines ? "line " + lines.lineAt(bad.offset()) : "byte " + bad.offset();
    }

    /** Moves behind a bad record, and returns its text. */
    private byte[] skip(BadRecord bad, String description) throws IOException {
        try {
            return records.skipBadRecord(bad.reason());
        } catch (NoBoundaryException e) {
            throw new BadRecordException(
                    String.format(
                            "%s It cannot be skipped, because %s. Mend or remove it in the file.",
                            description, e.getMessage()));
        }
    }

    /** The class of an exception such as {@code FileNotFoundException} is part of its message. */
    private static String describe(IOException failure) {
        return failure.getClass() == IOException.class
                ? String.valueOf(failure.getMessage())
                : failure.toString();
    }

    private String name() {
        return Excerpts.escape(split.path().toString());
    }
}
