package io.github.flinkvariant.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import org.jspecify.annotations.Nullable;

/** Appends the values of a typed column. */
final class ScalarRebuilder extends TypedRebuilder {
    private final LeafColumn column;
    private final VariantType type;
    private final int scale;
    private final boolean binary;
    private final VariantBuilder out;

    ScalarRebuilder(Typed.Scalar scalar, LeafColumn column, VariantBuilder out) {
        this.column = column;
        this.type = scalar.type().type();
        this.scale = scalar.type().scale();
        this.binary = scalar.binary();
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
        switch (type) {
            case STRING -> out.appendString(column.bytes(), column.offset(), column.length());
            case INT8, INT16, INT32, INT64 -> out.appendLong(column.bits());
            case BOOLEAN -> out.appendBoolean(column.bits() != 0);
            case DECIMAL4, DECIMAL8, DECIMAL16 -> appendDecimal();
            case FLOAT -> out.appendFloat(Float.intBitsToFloat((int) column.bits()));
            case DOUBLE -> out.appendDouble(Double.longBitsToDouble(column.bits()));
            case BINARY -> out.appendBinary(column.bytes(), column.offset(), column.length());
            case UUID -> out.appendUuid(column.bytes(), column.offset());
            default -> out.appendTemporal(type, column.bits());
        }
    }

    private void appendDecimal() {
        if (!binary) {
            out.appendDecimal(column.bits(), scale);
        } else if (BigEndian.fitsLong(column)) {
            out.appendDecimal(BigEndian.toLong(column), scale);
        } else {
            out.appendDecimal(BigEndian.toDecimal(column, scale));
        }
    }
}
