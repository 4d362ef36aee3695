package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroup;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Selects, of the rows that another selector takes, those that may come first in an order. It
 * remembers the first keys of the row groups that it has seen, so each pass over a table needs its
 * own copy. Flink gives one to each attempt of a task.
 */
public final class TopSelector implements RowSelector {
    private static final long serialVersionUID = 1L;

    /** The first {@code count} rows by a key. */
    public record Top(Operand key, boolean descending, boolean nullsFirst, int count)
            implements Serializable {}

    private final RowSelector rows;
    private final Top top;
    private final ZoneId zone;
    private final ExactSelector.OperandVectors types;
    private transient @Nullable TopRows first;

    /** {@code types} gives the key's vector type. */
    public TopSelector(RowSelector rows, Top top, ZoneId zone, ExactSelector.OperandVectors types) {
        this.rows = rows;
        this.top = top;
        this.zone = zone;
        this.types = types;
    }

    @Override
    public BitSet select(ParquetFile file, RowGroup group) throws IOException {
        return select(file, group, rows);
    }

    /** A row that the other leaves out, such as a deleted one, must not take a place. */
    @Override
    public RowSelector and(RowSelector other) {
        return (file, group) -> select(file, group, rows.and(other));
    }

    private BitSet select(ParquetFile file, RowGroup group, RowSelector among) throws IOException {
        if (first == null) {
            first = new TopRows(top, types.of(top.key(), zone));
        }
        return first.outranks(file, group)
                ? new BitSet()
                : first.add(file, group, among.select(file, group));
    }
}
