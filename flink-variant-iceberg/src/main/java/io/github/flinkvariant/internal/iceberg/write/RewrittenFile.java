package io.github.flinkvariant.internal.iceberg.write;

import io.github.flinkvariant.internal.compaction.rewrite.FileRewriter;
import io.github.flinkvariant.internal.compaction.rewrite.InputRows;
import io.github.flinkvariant.internal.compaction.rewrite.SortOrder;
import io.github.flinkvariant.internal.compaction.rewrite.Unreadable;
import io.github.flinkvariant.internal.parquet.write.FileSummary;
import io.github.flinkvariant.internal.table.parquet.WriterOptions;
import java.io.File;
import java.io.IOException;
import org.apache.flink.util.IOUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/** Writes the rows of some of a table's files as one new data file. */
public final class RewrittenFile {
    private final WriteSettings settings;
    private final FileRewriter rewriter;

    public RewrittenFile(WriteSettings settings, SortOrder order, File spillDirectory) {
        this.settings = settings;
        this.rewriter =
                new FileRewriter(WriterOptions.budget(settings.memory()), order, spillDirectory);
    }

    /**
     * The file's entry, or null if no row is left. Only then, or after a failure, is there no file.
     */
    public @Nullable DataFile write(
            InputRows rows, FileIO io, OutputFile file, DataFiles.Builder entry)
            throws IOException, Unreadable {
        LazyOutput out = new LazyOutput(file);
        DataFile written = null;
        try {
            FileSummary summary = rewriter.rewrite(rows, settings.parquet(), out);
            out.close();
            if (summary.rows() > 0) {
                written =
                        entry.withPath(file.location())
                                .withFormat(FileFormat.PARQUET)
                                .withFileSizeInBytes(summary.bytes())
                                .withMetrics(
                                        new FileMetrics(summary, settings.metrics(), settings)
                                                .of(settings.schema()))
                                .withSplitOffsets(summary.rowGroupOffsets())
                                .build();
            }
            return written;
        } finally {
            if (written == null) {
                IOUtils.closeQuietly(() -> out.delete(io));
            }
        }
    }
}
