package io.github.flinkvariant.table.json;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Rows, each with the position from which a restored reader goes on after it. */
final class RowBatch implements BulkFormat.RecordIterator<RowData> {
    private final List<RecordAndPosition<RowData>> rows = new ArrayList<>();
    private int next;

    void add(RowData row, long documentOffset, long recordsInDocument) {
        rows.add(new RecordAndPosition<>(row, documentOffset, recordsInDocument));
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    @Override
    public @Nullable RecordAndPosition<RowData> next() {
        return next < rows.size() ? rows.get(next++) : null;
    }

    @Override
    public void releaseBatch() {}
}
