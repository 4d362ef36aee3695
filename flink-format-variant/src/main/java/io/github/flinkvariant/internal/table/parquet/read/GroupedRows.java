package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.scan.GroupReader;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * The partial aggregates of a plan as Flink's rows, over any number of splits. Its methods are
 * those of {@link GroupReader}.
 */
public final class GroupedRows {
    private final ScanColumns columns;
    private final GroupReader groups;
    private @Nullable ParquetFile file;
    private int count;
    private int next;
    private long decodedBytes;

    public GroupedRows(ReadPlan plan) {
        this.columns = new ScanColumns(plan, plan.rowType().getFields());
        this.groups = new GroupReader(plan.selector(), columns.aggregation());
    }

    /** The caller closes the file, once there is no work left. */
    public void start(ParquetFile opened, FileSplit split) throws IOException {
        file = opened;
        groups.start(opened, split);
    }

    public void flush() {
        groups.flush();
    }

    public boolean hasWork() {
        return next < count || groups.hasWork();
    }

    /** Does some work, and returns a row, which the caller may keep, if one is ready. */
    public @Nullable RowData next() throws IOException {
        if (next == count) {
            count = groups.next();
            next = 0;
        }
        try {
            return count == 0 ? null : row(next++);
        } catch (RuntimeException e) {
            throw Objects.requireNonNull(file).explain(e);
        }
    }

    long decodedBytes() {
        return decodedBytes;
    }

    private RowData row(int index) {
        GenericRowData row = new GenericRowData(columns.outputs().size());
        for (int i = 0; i < row.getArity(); i++) {
            row.setField(i, columns.get(i, groups.vector(i), index));
            decodedBytes +=
                    FieldReaders.OBJECT_BYTES + columns.payloadBytes(i, groups.vector(i), index);
        }
        return row;
    }
}
