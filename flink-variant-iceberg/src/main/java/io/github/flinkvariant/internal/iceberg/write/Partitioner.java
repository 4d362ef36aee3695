package io.github.flinkvariant.internal.iceberg.write;

import org.apache.flink.table.data.RowData;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.flink.RowDataWrapper;

/** Finds the partitions of rows, which need to have only the columns that those are made of. */
final class Partitioner {
    private final PartitionKey probe;
    private final RowDataWrapper fields;
    private PartitionKey last;

    Partitioner(PartitionSpec spec, WriteSettings rows) {
        this.probe = new PartitionKey(spec, rows.schema());
        this.fields = new RowDataWrapper(rows.rowType(), rows.schema().asStruct());
        this.last = probe.copy();
    }

    /** The caller may keep the result. */
    PartitionKey partitionOf(RowData row) {
        probe.partition(fields.wrap(row));
        if (!probe.equals(last)) {
            last = probe.copy();
        }
        return last;
    }
}
