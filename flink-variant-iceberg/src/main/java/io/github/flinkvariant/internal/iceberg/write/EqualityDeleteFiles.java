package io.github.flinkvariant.internal.iceberg.write;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.EqualityDeleteWriter;

/** Writes keys as equality deletes, into a file for each partition. */
public final class EqualityDeleteFiles implements ClusteringWriter.Files<PartitionKey> {
    private final PartitionSpec spec;
    private final PartitionFiles data;
    private final Partitioner partitioner;
    private final Map<PartitionKey, EqualityDeleteWriter<RowData>> open = new HashMap<>();
    private final List<DeleteFile> finished = new ArrayList<>();

    /** These files share the memory and the names of a subtask's data files. */
    public EqualityDeleteFiles(PartitionSpec spec, WriteSettings settings, PartitionFiles data) {
        this.spec = spec;
        this.data = data;
        this.partitioner = new Partitioner(spec, settings.keys());
    }

    public PartitionKey partitionOf(RowData key) {
        return partitioner.partitionOf(key);
    }

    @Override
    public void write(PartitionKey partition, RowData key) {
        open.computeIfAbsent(partition, this::start).write(key);
    }

    @Override
    public void finish(PartitionKey partition) throws IOException {
        EqualityDeleteWriter<RowData> file = open.remove(partition);
        if (file != null) {
            file.close();
            finished.add(file.toDeleteFile());
        }
    }

    @Override
    public long memory() {
        return data.memory();
    }

    @Override
    public void reserve(long bytes) {
        data.reserve(bytes);
    }

    /** Hands over the files that have been finished since this was last called. */
    public List<DeleteFile> takeFinished() {
        List<DeleteFile> taken = List.copyOf(finished);
        finished.clear();
        return taken;
    }

    private EqualityDeleteWriter<RowData> start(PartitionKey partition) {
        return data.writers().newEqualityDeleteWriter(data.newFile(partition), spec, partition);
    }
}
