package io.github.flinkvariant.internal.connector.sink;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of partitions that have no open file, clustered by partition. They wait on the heap, and
 * beyond a limit in one local file. Each partition's rows keep their order.
 *
 * @param <K> what tells partitions apart
 */
public final class WaitingRows<K> implements Closeable {
    /** About the heap that a partition takes beyond its rows, and that a spilled block takes. */
    private static final int PARTITION_BYTES = 512;

    private static final int BLOCK_BYTES = 32;

    private final RowDataSerializer serializer;
    private final SpilledBlocks spilled;
    private final Map<K, Cluster> clusters = new LinkedHashMap<>();
    private long heapBytes;

    /** Takes the rows that have waited. */
    public interface Target<K> {
        void write(K partition, RowData row) throws IOException;
    }

    private static final class Cluster {
        final List<SpilledBlocks.Block> blocks = new ArrayList<>(0);
        @Nullable DataOutputSerializer buffer;

        long heapBytes() {
            return PARTITION_BYTES
                    + (long) BLOCK_BYTES * blocks.size()
                    + (buffer == null ? 0 : buffer.getSharedBuffer().length);
        }
    }

    public WaitingRows(RowType rowType, SpillDirectories directories) {
        this.serializer = new RowDataSerializer(rowType);
        this.spilled = new SpilledBlocks(directories.choose());
    }

    public long heapBytes() {
        return heapBytes;
    }

    long diskBytes() {
        return spilled.size();
    }

    public List<K> partitions() {
        return List.copyOf(clusters.keySet());
    }

    /** Copies the row. */
    public void add(K partition, RowData row) throws IOException {
        Cluster cluster = clusters.get(partition);
        if (cluster == null) {
            cluster = new Cluster();
            clusters.put(partition, cluster);
        } else {
            heapBytes -= cluster.heapBytes();
        }
        if (cluster.buffer == null) {
            cluster.buffer = new DataOutputSerializer(Long.BYTES);
        }
        serializer.serialize(row, cluster.buffer);
        heapBytes += cluster.heapBytes();
    }

    /** Moves all rows to the disk. What stays on the heap is the index of their blocks. */
    public void spill() throws IOException {
        heapBytes = 0;
        for (Cluster cluster : clusters.values()) {
            DataOutputSerializer buffer = cluster.buffer;
            if (buffer != null) {
                cluster.blocks.add(spilled.append(buffer.getSharedBuffer(), buffer.length()));
                cluster.buffer = null;
            }
            heapBytes += cluster.heapBytes();
        }
    }

    /** Hands over the rows of a partition, if it has any. */
    public void drain(K partition, Target<K> target) throws IOException {
        Cluster cluster = clusters.remove(partition);
        if (cluster == null) {
            return;
        }
        for (SpilledBlocks.Block block : cluster.blocks) {
            replay(partition, spilled.read(block), block.length(), target);
        }
        DataOutputSerializer buffer = cluster.buffer;
        if (buffer != null) {
            replay(partition, buffer.getSharedBuffer(), buffer.length(), target);
        }
        heapBytes -= cluster.heapBytes();
        if (clusters.isEmpty()) {
            spilled.close();
        }
    }

    @Override
    public void close() throws IOException {
        clusters.clear();
        spilled.close();
    }

    private void replay(K partition, byte[] rows, int length, Target<K> target) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(rows, 0, length);
        while (in.available() > 0) {
            target.write(partition, serializer.deserialize(in));
        }
    }
}
