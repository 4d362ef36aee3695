package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the nodes of one {@link VariantShredder} share. */
final class ShredContext {
    final FieldNames names = new FieldNames();
    final ByteBuilder scratch = new ByteBuilder();
    long unshreddedBytes;

    private final ColumnSinks columns;
    private final Map<Typed.ObjectOf, FieldAdder> adders;
    private final List<EntryLog> logs = new ArrayList<>();

    ShredContext(ColumnSinks columns, Map<Typed.ObjectOf, FieldAdder> adders) {
        this.columns = columns;
        this.adders = adders;
    }

    @Nullable FieldAdder adderOf(Typed.ObjectOf object) {
        return adders.get(object);
    }

    ColumnSink column(int index) {
        return columns.get(index);
    }

    /** The log of the group in which a position lies. */
    EntryLog newLog(ValueGroup member) {
        EntryLog log = new EntryLog(columns.newSpare(member.valueColumn()));
        logs.add(log);
        return log;
    }

    long retainedBytes() {
        return names.retainedBytes()
                + scratch.retainedBytes()
                + logs.stream().mapToLong(EntryLog::retainedBytes).sum();
    }
}
