package io.github.flinkvariant.table.parquet;

import io.github.flinkvariant.parquet.write.OpenFiles;
import io.github.flinkvariant.parquet.write.ParquetRowWriter;
import io.github.flinkvariant.parquet.write.WriterSettings;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Creates the writers of shredded Parquet files. Those of one subtask share a memory budget. */
public final class ParquetWriterFactory implements BulkWriter.Factory<RowData> {
    private static final long serialVersionUID = 1L;

    private final RowType rowType;
    private final WriterSettings settings;

    /** One file may make another write, so only the files of one thread can share a budget. */
    private transient @Nullable ThreadLocal<OpenFiles> openFiles;

    private ParquetWriterFactory(RowType rowType, WriterSettings settings) {
        this.rowType = rowType;
        this.settings = settings;
    }

    /** Throws a {@code ValidationException} for an option or a type that cannot work. */
    public static ParquetWriterFactory of(RowType rowType, ReadableConfig options) {
        return of(rowType, options, Long.MAX_VALUE);
    }

    /** For a sink that starts a new file once it has seen {@code rollingSize} bytes. */
    public static ParquetWriterFactory of(
            RowType rowType, ReadableConfig options, long rollingSize) {
        WriterSettings settings = WriterOptions.settings(rowType, options, rollingSize);
        OpenFiles.checkType(rowType, settings);
        return new ParquetWriterFactory(rowType, settings);
    }

    @Override
    public ParquetRowWriter create(FSDataOutputStream out) {
        return openFiles().open(out);
    }

    /** Creates a writer that infers its shredding from a sample, which it does not write. */
    public ParquetRowWriter create(FSDataOutputStream out, List<RowData> sample)
            throws IOException {
        return openFiles().open(out, sample);
    }

    private synchronized OpenFiles openFiles() {
        if (openFiles == null) {
            openFiles = ThreadLocal.withInitial(() -> new OpenFiles(rowType, settings));
        }
        return openFiles.get();
    }
}
