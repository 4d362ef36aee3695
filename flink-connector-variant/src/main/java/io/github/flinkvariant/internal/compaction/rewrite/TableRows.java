package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.compaction.rewrite.InputRows.RowEnd;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import io.github.flinkvariant.internal.table.parquet.write.RowEntries;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table's files, as its own reader gives them: in one schema, and without deleted
 * rows.
 */
public final class TableRows extends InputRows {
    private final RowType rowType;
    private final SchemaNode schema;
    private final List<Input> inputs;
    private final LongConsumer progress;

    /** One file, with the number of rows that it stores. */
    public record Input(String location, long length, long rowCount, Opener opener) {}

    /** Opens some rows of a file. */
    public interface Opener {
        Reader open(RowSelector rows) throws IOException;
    }

    /** An open file. */
    public record Reader(
            SupplierWithException<@Nullable RowData, IOException> next, Closeable file) {}

    private interface RowAction {
        void accept(RowData row) throws IOException;
    }

    /** {@code progress} is told the size of each input once its rows have been read. */
    public TableRows(
            RowType rowType, SchemaNode schema, List<Input> inputs, LongConsumer progress) {
        this.rowType = rowType;
        this.schema = schema;
        this.inputs = inputs;
        this.progress = progress;
    }

    @Override
    FileSchema schema() {
        return new FileSchema(schema, List.of());
    }

    @Override
    long count() {
        return inputs.stream().mapToLong(Input::rowCount).sum();
    }

    @Override
    String firstLocation() {
        return inputs.get(0).location();
    }

    @Override
    void sample(SamplePlaces places, EntrySink sink) throws IOException, Unreadable {
        RowEntries entries = new RowEntries(rowType, schema, sink);
        for (Input input : inputs) {
            RowSelector selector = places.nextFile(input.rowCount());
            if (selector != null) {
                forEachRow(input, selector, entries::write);
            }
        }
    }

    @Override
    void read(SortOrder order, EntrySink sink, RowEnd rowEnd) throws IOException, Unreadable {
        RowEntries entries = new RowEntries(rowType, schema, sink);
        List<Function<RowData, @Nullable VariantValue>> keys = new ArrayList<>();
        for (SortField field : order.fields()) {
            int index = rowType.getFieldIndex(field.columnIn(schema));
            keys.add(SortKeyReader.keyOf(field, rowType.getTypeAt(index), index));
        }
        ByteBuilder buffer = new ByteBuilder();
        for (Input input : inputs) {
            forEachRow(
                    input,
                    RowSelector.ALL,
                    row -> {
                        entries.write(row);
                        rowEnd.accept(RowKeys.of(row, keys, buffer));
                    });
            progress.accept(input.length());
        }
    }

    private static void forEachRow(Input input, RowSelector selector, RowAction action)
            throws IOException, Unreadable {
        String location = input.location();
        Reader rows = Unreadable.attempt(location, () -> input.opener().open(selector));
        try {
            RowData row;
            while ((row = Unreadable.attempt(location, rows.next())) != null) {
                action.accept(row);
            }
        } catch (VariantException e) {
            // A value that was stored whole is first walked when it is shredded.
            throw new Unreadable(
                    location, "it holds a value that cannot be read. " + e.getMessage());
        } finally {
            IOUtils.closeQuietly(rows.file());
        }
    }
}
