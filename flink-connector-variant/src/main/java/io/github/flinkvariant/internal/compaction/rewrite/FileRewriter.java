package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.parquet.write.FileSummary;
import io.github.flinkvariant.internal.parquet.write.MemoryBudget;
import io.github.flinkvariant.internal.parquet.write.OpenFiles;
import io.github.flinkvariant.internal.parquet.write.ParquetFileWriter;
import io.github.flinkvariant.internal.parquet.write.WriterSettings;
import io.github.flinkvariant.internal.table.parquet.write.OutputColumns;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;

/** Writes the rows of a group of inputs as one file. */
public final class FileRewriter {
    private static final long SORT_MEMORY = 32 << 20;

    private final MemoryBudget budget;
    private final SortOrder order;
    private final File spillDirectory;

    public FileRewriter(MemoryBudget budget, SortOrder order, File spillDirectory) {
        this.budget = budget;
        this.order = order;
        this.spillDirectory = spillDirectory;
    }

    /** After an exception the stream holds no usable file. It is never closed. */
    public FileSummary rewrite(InputRows rows, WriterSettings settings, OutputStream out)
            throws IOException, Unreadable {
        FileSchema schema = rows.schema();
        List<NamedColumn> columns = NamedColumn.of(schema.root());
        ParquetFileWriter file =
                new OpenFiles(settings, budget).open(out, schema.root(), schema.metadata());
        try {
            OutputColumns output = new OutputColumns(columns, file);
            ShreddingSample sample = new ShreddingSample(columns, settings);
            if (sample.needsRows()) {
                rows.sample(new SamplePlaces(rows.count(), settings.sampleRows()), sample);
                sample.applyTo(output, Math.max(1, (double) rows.count() / settings.sampleRows()));
            }
            if (order.isEmpty()) {
                rows.read(order, output, keys -> file.endRow());
            } else {
                sort(rows, output, file);
            }
            return file.finish();
        } finally {
            file.release();
        }
    }

    private void sort(InputRows rows, OutputColumns output, ParquetFileWriter file)
            throws IOException, Unreadable {
        BitSet fieldsSeen = new BitSet();
        try (RowSorter sorter = new RowSorter(spillDirectory, SORT_MEMORY)) {
            fill(sorter, rows);
            sorter.finish(
                    (keys, row) -> {
                        keys.markOrdered(fieldsSeen);
                        RowBuffer.replay(row, output);
                        file.endRow();
                    });
        }
        order.warnOfFieldsNotIn(fieldsSeen, rows.firstLocation());
    }

    private void fill(RowSorter sorter, InputRows rows) throws IOException, Unreadable {
        RowBuffer buffer = new RowBuffer();
        rows.read(order, buffer, keys -> sorter.add(keys, buffer.finishRow()));
    }
}
