package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.ByteBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What the nodes of one {@link VariantShredder} share. */
final class ShredContext {
    final FieldNames names = new FieldNames();
    final ByteBuilder scratch = new ByteBuilder();
    long unshreddedBytes;

    private final Iterator<? extends ColumnSink> columns;
    private final List<EntryLog> logs = new ArrayList<>();

    ShredContext(Iterator<? extends ColumnSink> columns) {
        this.columns = columns;
    }

    ColumnSink nextColumn() {
        return columns.next();
    }

    EntryLog newLog() {
        EntryLog log = new EntryLog();
        logs.add(log);
        return log;
    }

    long retainedBytes() {
        return names.retainedBytes()
                + scratch.retainedBytes()
                + logs.stream().mapToLong(EntryLog::retainedBytes).sum();
    }
}
