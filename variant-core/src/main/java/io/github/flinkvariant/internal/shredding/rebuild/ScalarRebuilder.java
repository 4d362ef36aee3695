package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.shredding.Typed;
import org.jspecify.annotations.Nullable;

/** Appends the values of a typed column. */
final class ScalarRebuilder extends TypedRebuilder {
    private final Typed.Scalar scalar;
    private final LeafColumn column;
    private final VariantSink out;

    ScalarRebuilder(Typed.Scalar scalar, LeafColumn column, VariantSink out) {
        this.scalar = scalar;
        this.column = column;
        this.out = out;
    }

    @Override
    LeafColumn levels() {
        return column;
    }

    @Override
    boolean needsValue() {
        return true;
    }

    @Override
    void append(int row, int slot, @Nullable VariantValue value) {
        refuseConflict(value);
        out.append(scalar, column.value());
    }
}
