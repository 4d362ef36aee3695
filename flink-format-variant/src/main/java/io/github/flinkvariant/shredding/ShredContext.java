package io.github.flinkvariant.shredding;

import io.github.flinkvariant.encoding.ByteBuilder;
import java.util.Iterator;

/** What the nodes of one {@link VariantShredder} share. */
final class ShredContext {
    final FieldNames names = new FieldNames();
    final ByteBuilder scratch = new ByteBuilder();
    long unshreddedBytes;

    private final Iterator<? extends ColumnSink> columns;

    ShredContext(Iterator<? extends ColumnSink> columns) {
        this.columns = columns;
    }

    ColumnSink nextColumn() {
        return columns.next();
    }
}
