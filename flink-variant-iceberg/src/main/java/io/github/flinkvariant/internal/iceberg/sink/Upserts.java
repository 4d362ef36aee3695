package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.connector.sink.ClusteringWriter;
import io.github.flinkvariant.internal.connector.sink.SpillDirectories;
import io.github.flinkvariant.internal.iceberg.write.EqualityDeleteFiles;
import io.github.flinkvariant.internal.iceberg.write.PartitionFiles;
import io.github.flinkvariant.internal.iceberg.write.PositionDeleteFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import io.github.flinkvariant.internal.parquet.write.LearntSchemas;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.WriteResult;

/**
 * Writes a changelog. Each key that changes gets an equality delete, which removes its rows of
 * earlier commits. It does not apply within its own commit, so rows that are replaced there are
 * deleted by position.
 */
final class Upserts implements CheckpointFiles {
    private final Table table;
    private final PartitionFiles data;
    private final ClusteringWriter<PartitionKey> rows;
    private final EqualityDeleteFiles keyFiles;
    private final ClusteringWriter<PartitionKey> keys;
    private final KeyLog log;

    /** The numbers by which the log knows this checkpoint's data files. */
    private final Map<String, Integer> fileNumbers = new HashMap<>();

    /** What stayed on the heap when the log last moved to the disk: the index of its blocks. */
    private long logBytesAfterSpill;

    Upserts(Table table, WriteSettings settings, SpillDirectories spill, TaskInfo task) {
        RowType keyType = settings.keys().rowType();
        this.table = table;
        this.data = new PartitionFiles(table, settings, task);
        this.rows = new ClusteringWriter<>(new LoggedFiles(), settings.rowType(), spill);
        this.keyFiles = new EqualityDeleteFiles(table.spec(), settings, data);
        this.keys = new ClusteringWriter<>(keyFiles, keyType, spill);
        this.log = new KeyLog(settings.rowType(), keyType, spill);
    }

    /**
     * A delete waits with the other rows of its partition, so that its key's changes keep their
     * order.
     */
    @Override
    public void write(RowData row) throws IOException {
        rows.write(data.partitionOf(row), row);
    }

    @Override
    public WriteResult finish(boolean endOfInput) throws IOException {
        rows.flush();
        Map<Integer, BitSet> superseded = new HashMap<>();
        log.drain(
                new KeyLog.Outcome() {
                    @Override
                    public void changed(RowData key) throws IOException {
                        keys.write(keyFiles.partitionOf(key), key);
                    }

                    @Override
                    public void superseded(int file, int position) {
                        superseded.computeIfAbsent(file, unused -> new BitSet()).set(position);
                    }
                });
        keys.flush();
        List<DataFile> files = data.takeFinished();
        PositionDeleteFiles positions = new PositionDeleteFiles(table, data.writers());
        for (DataFile file : files) {
            BitSet deleted = superseded.get(fileNumbers.get(file.location()));
            if (deleted != null) {
                positions.add(file, deleted.stream());
            }
        }
        fileNumbers.clear();
        logBytesAfterSpill = 0;
        return WriteResult.builder()
                .addDataFiles(files)
                .addDeleteFiles(keyFiles.takeFinished())
                .addDeleteFiles(positions.finish())
                .build();
    }

    @Override
    public LearntSchemas schemas() {
        return data.writers().schemas();
    }

    @Override
    public void close() throws IOException {
        try (rows;
                keys;
                log) {
            data.discard();
            keyFiles.takeFinished().forEach(file -> table.io().deleteFile(file.location()));
        }
    }

    /** The data files, with each row's place entered in the log. */
    private final class LoggedFiles implements ClusteringWriter.Files<PartitionKey> {
        private long waitingBytes;

        @Override
        public void write(PartitionKey partition, RowData row) throws IOException {
            if (row.getRowKind() == RowKind.DELETE || row.getRowKind() == RowKind.UPDATE_BEFORE) {
                log.add(row, KeyLog.NO_FILE, 0);
            } else {
                PartitionFiles.Place place = data.next(partition);
                int file =
                        fileNumbers.computeIfAbsent(place.location(), unused -> fileNumbers.size());
                log.add(row, file, Math.toIntExact(place.position()));
                data.write(partition, row);
            }
            if (log.heapBytes() - logBytesAfterSpill
                    > ClusteringWriter.waitingLimit(memory()) / 2) {
                log.spill();
                logBytesAfterSpill = log.heapBytes();
            }
            reserve(waitingBytes);
        }

        @Override
        public void finish(PartitionKey partition) throws IOException {
            data.finish(partition);
        }

        @Override
        public long memory() {
            return data.memory();
        }

        @Override
        public void reserve(long bytes) {
            waitingBytes = bytes;
            data.reserve(bytes + log.heapBytes());
        }
    }
}
