package io.github.flinkvariant.internal.iceberg.write;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;

/**
 * The data files that one subtask has open, one for each partition, and those that it has finished.
 */
public final class PartitionFiles implements ClusteringWriter.Files<PartitionKey> {
    private final Table table;
    private final long targetSize;
    private final ParquetFileWriters writers;
    private final FileNames names;
    private final Map<PartitionKey, OpenFile> open = new HashMap<>();
    private final List<DataFile> finished = new ArrayList<>();
    private final Partitioner partitioner;

    /** Where a row is written. */
    public record Place(String location, long position) {}

    private static final class OpenFile {
        final String location;
        final DataWriter<RowData> writer;
        long rows;

        OpenFile(String location, DataWriter<RowData> writer) {
            this.location = location;
            this.writer = writer;
        }
    }

    public PartitionFiles(Table table, WriteSettings settings, TaskInfo task) {
        this.table = table;
        this.targetSize = settings.targetFileSize();
        this.writers = new ParquetFileWriters(settings);
        this.names =
                new FileNames(
                        OutputFileFactory.builderFor(
                                        table,
                                        task.getIndexOfThisSubtask(),
                                        task.getAttemptNumber())
                                .format(FileFormat.PARQUET)
                                .build());
        this.partitioner = new Partitioner(table.spec(), settings);
    }

    /** A row's partition, which the caller may keep. */
    public PartitionKey partitionOf(RowData row) {
        return partitioner.partitionOf(row);
    }

    /** Where the next row of a partition will be. */
    public Place next(PartitionKey partition) {
        OpenFile file = open.computeIfAbsent(partition, this::start);
        return new Place(file.location, file.rows);
    }

    @Override
    public void write(PartitionKey partition, RowData row) throws IOException {
        OpenFile file = open.computeIfAbsent(partition, this::start);
        file.writer.write(row);
        file.rows++;
        if (file.writer.length() >= targetSize) {
            finish(partition);
        }
    }

    @Override
    public void finish(PartitionKey partition) throws IOException {
        OpenFile file = open.remove(partition);
        if (file != null) {
            finish(file);
        }
    }

    /** Writes a file without rows. */
    public void writeEmpty(StructLike partition) throws IOException {
        finish(start(partition));
    }

    @Override
    public long memory() {
        return writers.memory();
    }

    @Override
    public void reserve(long bytes) {
        writers.reserve(bytes);
    }

    /** What opens other files within the same memory. */
    public ParquetFileWriters writers() {
        return writers;
    }

    /** A new file in a partition's directory. */
    EncryptedOutputFile newFile(StructLike partition) {
        return names.next(table.spec(), partition);
    }

    /** Hands over the files that have been finished since this was last called. */
    public List<DataFile> takeFinished() {
        List<DataFile> taken = List.copyOf(finished);
        finished.clear();
        return taken;
    }

    /** Deletes the files that have not been handed over. */
    public void discard() throws IOException {
        writers.abort(table.io());
        takeFinished().forEach(file -> table.io().deleteFile(file.location()));
    }

    private OpenFile start(StructLike partition) {
        EncryptedOutputFile file = newFile(partition);
        return new OpenFile(
                file.encryptingOutputFile().location(),
                writers.newDataWriter(file, table.spec(), partition));
    }

    private void finish(OpenFile file) throws IOException {
        file.writer.close();
        finished.add(file.writer.toDataFile());
    }
}
