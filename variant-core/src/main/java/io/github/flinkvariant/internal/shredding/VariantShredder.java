package io.github.flinkvariant.internal.shredding;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantValue;
import java.util.Map;

/** Writes the Variants of one column into the leaf columns of its layout. */
public final class VariantShredder {
    private final ColumnSink metadataColumn;
    private final ShredContext context;
    private final int definitionLevel;
    private final EntryLog entries;
    private final ValueShredder root;

    /**
     * Each group of the layout must have a {@code value}. The columns go by the layout's indexes.
     *
     * @param adders for the objects of the layout that take new fields
     */
    public VariantShredder(
            VariantLayout layout, ColumnSinks columns, Map<Typed.ObjectOf, FieldAdder> adders) {
        this.context = new ShredContext(columns, adders);
        this.metadataColumn = context.column(layout.metadataColumn());
        this.definitionLevel = layout.root().level();
        this.entries = context.newLog(layout.root());
        this.root = new ValueShredder(layout.root(), context, entries);
    }

    /** Writes a value, with its metadata as it is: every {@code value} column refers to that. */
    public void write(int repetitionLevel, VariantValue value) {
        VariantMetadata metadata = value.metadata();
        int metadataId =
                metadataColumn.writeBytes(
                        repetitionLevel,
                        metadata.bytes(),
                        metadata.offset(),
                        metadata.sizeInBytes());
        context.names.use(metadataId, metadata.size());
        entries.writeNulls(repetitionLevel, definitionLevel, 1);
        root.write(repetitionLevel, value);
    }

    /** Writes an entry where the VARIANT itself, or something around it, is null or empty. */
    public void writeNull(int repetitionLevel, int definitionLevel) {
        metadataColumn.writeNulls(repetitionLevel, definitionLevel, 1);
        entries.writeNulls(repetitionLevel, definitionLevel, 1);
    }

    /** Brings every column up to date. Until then, nulls are only logged. */
    public void flush() {
        entries.flush();
    }

    /** The bytes that went to {@code value} columns. */
    public long unshreddedBytes() {
        return context.unshreddedBytes;
    }

    public long retainedBytes() {
        return context.retainedBytes();
    }
}
