package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.path.VariantPath;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Searches a group's typed scalar, if the path ends there, and its {@code value}. */
final class LeafSearch implements GroupSearch {
    private static final int MAX_KEPT_ENTRIES = 1 << 12;

    private final VariantPath rest;
    private final boolean neverMissing;
    private final int depth;
    private final Typed.@Nullable Scalar scalar;
    private final @Nullable LeafColumn typed;
    private final @Nullable LeafColumn untyped;
    private final ValueColumns values;
    private @Nullable VariantBuilder builder;

    /** The entries of the typed column's dictionary, as far as they have been met. */
    private @Nullable VariantValue[] entries = {};

    LeafSearch(PathEnd end, boolean neverMissing, LeafColumns columns, ValueColumns values) {
        this.rest = end.rest();
        this.neverMissing = neverMissing;
        this.depth = end.group().depth();
        this.scalar = end.scalar();
        this.typed =
                scalar != null && columns.hasValues(scalar.column())
                        ? columns.open(scalar.column())
                        : null;
        this.untyped = values.open(end.group(), end.group().typed() != null);
        this.values = values;
    }

    @Override
    public boolean search(int row, int slot, Found found) {
        if (typed != null) {
            typed.seek(row, depth, slot);
            if (typed.hasValue()) {
                return found.add(found.needsValue() ? valueOf(typed.value()) : Found.NULL);
            }
        }
        if (untyped != null) {
            untyped.seek(row, depth, slot);
            if (untyped.hasValue()) {
                return found.addAll(rest, values.decode(untyped.value()));
            }
        }
        return neverMissing && found.add(Found.NULL);
    }

    private VariantValue valueOf(LeafValue stored) {
        int id = stored.dictionaryId();
        if (id < 0 || id >= MAX_KEPT_ENTRIES) {
            return encode(stored);
        }
        if (id >= entries.length) {
            entries = Arrays.copyOf(entries, 2 * id + 1);
        }
        VariantValue value = entries[id];
        if (value == null) {
            value = encode(stored);
            entries[id] = value;
        }
        return value;
    }

    private VariantValue encode(LeafValue stored) {
        if (builder == null) {
            builder = new VariantBuilder();
        }
        Objects.requireNonNull(scalar).append(stored, builder);
        byte[] bytes = builder.build().value();
        return VariantValue.of(VariantMetadata.EMPTY, bytes, 0, bytes.length);
    }
}
