package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.listing.Directories;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.InstantiationUtil;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.io.WriteResult;

/**
 * A bounded job's write to a table, which the caller commits once the job has finished. Until then
 * each subtask's list of files waits in a directory.
 */
public final class StagedLoad implements Closeable {
    private final Table table;
    private final Path directory;
    private boolean mayBeCommitted;

    public StagedLoad(Table table, Path directory) {
        this.table = table;
        this.directory = directory;
    }

    /** Ends a job's rows in files. The job takes no checkpoints. */
    public void write(
            DataStream<RowData> rows,
            TableLoader loader,
            RowType rowType,
            Map<String, String> options) {
        rows.getExecutionEnvironment().getCheckpointConfig().disableCheckpointing();
        TableSink<?> sink = (TableSink<?>) TableSink.of(loader, table, rowType, options, Map.of());
        sink.addPreWriteTopology(rows).sinkTo(new Stage(sink, directory));
    }

    /** The files of the subtasks that have finished. */
    private WriteResult files() throws IOException {
        WriteResult.Builder all = WriteResult.builder();
        for (Directories.Entry part : Directories.list(directory)) {
            try (InputStream in =
                    directory.getFileSystem().open(new Path(directory, part.name()))) {
                all.add(
                        InstantiationUtil.<WriteResult>deserializeObject(
                                in, WriteResult.class.getClassLoader()));
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
        return all.build();
    }

    public WriteResult commit() throws IOException {
        WriteResult files = files();
        mayBeCommitted = true;
        if (files.deleteFiles().length > 0) {
            RowDelta upserts = table.newRowDelta();
            Stream.of(files.dataFiles()).forEach(upserts::addRows);
            Stream.of(files.deleteFiles()).forEach(upserts::addDeletes);
            upserts.commit();
        } else if (files.dataFiles().length > 0) {
            AppendFiles append = table.newAppend();
            Stream.of(files.dataFiles()).forEach(append::appendFile);
            append.commit();
        }
        return files;
    }

    /** Deletes the files, unless a commit was tried. */
    @Override
    public void close() throws IOException {
        if (mayBeCommitted) {
            return;
        }
        WriteResult files = files();
        Stream.<ContentFile<?>>concat(Stream.of(files.dataFiles()), Stream.of(files.deleteFiles()))
                .map(ContentFile::location)
                .distinct()
                .forEach(table.io()::deleteFile);
    }

    private record Stage(TableSink<?> sink, Path directory) implements Sink<RowData> {
        @Override
        public SinkWriter<RowData> createWriter(WriterInitContext context) {
            CheckpointFiles files = sink.open(context.getTaskInfo());
            Path part =
                    new Path(directory, "part-" + context.getTaskInfo().getIndexOfThisSubtask());
            return new SinkWriter<>() {
                @Override
                public void write(RowData row, Context element) throws IOException {
                    files.write(row);
                }

                @Override
                public void flush(boolean endOfInput) throws IOException {
                    if (endOfInput) {
                        WriteResult result = files.finish(true);
                        try (OutputStream out =
                                part.getFileSystem().create(part, FileSystem.WriteMode.OVERWRITE)) {
                            InstantiationUtil.serializeObject(out, result);
                        }
                    }
                }

                @Override
                public void close() throws IOException {
                    files.close();
                }
            };
        }
    }
}
