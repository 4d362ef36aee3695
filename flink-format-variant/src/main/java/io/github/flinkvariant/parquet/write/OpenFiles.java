package io.github.flinkvariant.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * The files that one thread is writing, under one memory budget. When they exceed it, the file that
 * holds the most writes out its row group. Not thread-safe.
 */
public final class OpenFiles {
    private final RowType rowType;
    private final WriterSettings settings;
    private final PageEncoder encoder;
    private final Set<ParquetRowWriter> writers = new LinkedHashSet<>();
    private long used;

    public OpenFiles(RowType rowType, WriterSettings settings) {
        this.rowType = rowType;
        this.settings = settings;
        this.encoder = new PageEncoder(settings);
    }

    /** Throws a {@code ValidationException} if Parquet cannot hold the type. */
    public static void checkType(RowType rowType, WriterSettings settings) {
        new OpenFiles(rowType, settings).newFields();
    }

    /** Starts a file whose shredding is inferred from its first rows. */
    public ParquetRowWriter open(OutputStream out) {
        return open(out, newFields());
    }

    /** Starts a file whose shredding is inferred from a sample, which is not written. */
    public ParquetRowWriter open(OutputStream out, List<RowData> sample) throws IOException {
        FieldWriters probe = newFields();
        for (RowData row : sample) {
            probe.root().write(row, 0);
        }
        FieldWriters fields = newFields();
        for (int i = 0; i < probe.variants().size(); i++) {
            fields.variants().get(i).setSchema(probe.variants().get(i).schema());
        }
        return open(out, fields);
    }

    void account(long bytes) {
        used += bytes;
    }

    void enforceBudget() throws IOException {
        long budget = settings.memory() > 0 ? settings.memory() : HeapShares.PROCESS.share();
        while (used > budget) {
            Collections.max(writers, Comparator.comparingLong(ParquetRowWriter::bufferedBytes))
                    .reduceMemory();
        }
    }

    void close(ParquetRowWriter writer) {
        writers.remove(writer);
        if (writers.isEmpty()) {
            HeapShares.PROCESS.leave(this);
        }
    }

    private ParquetRowWriter open(OutputStream out, FieldWriters fields) {
        ParquetRowWriter writer = new ParquetRowWriter(out, fields, settings, this);
        writers.add(writer);
        HeapShares.PROCESS.join(this);
        return writer;
    }

    private FieldWriters newFields() {
        return new FieldWriters(rowType, settings, encoder);
    }
}
