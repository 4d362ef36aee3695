package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.cast.PathCast;
import io.github.flinkvariant.internal.cast.VariantCast;
import io.github.flinkvariant.internal.cast.VariantCastException;
import io.github.flinkvariant.internal.cast.VariantCasts;
import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.internal.filter.Key;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.json.JsonPrinter;
import io.github.flinkvariant.internal.parquet.scan.ExactSelector;
import io.github.flinkvariant.internal.parquet.scan.Kernel;
import io.github.flinkvariant.internal.parquet.scan.Vector;
import io.github.flinkvariant.internal.parquet.scan.VectorType;
import io.github.flinkvariant.internal.parquet.schema.ColumnType;
import io.github.flinkvariant.internal.parquet.schema.FieldShape;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** An operand's SQL type in vectors. Of a VARIANT, they hold only whether there is one. */
public final class SqlVectorType implements VectorType {
    private final Operand operand;
    private final LogicalType type;
    private final VectorValues values;
    private final VariantCast lenient;
    private final Printing printing;
    private final ZoneId zone;
    private final JsonPrinter printer;

    /** Asked only about a value that did not convert, for the error. */
    private final @Nullable VariantCast strict;

    SqlVectorType(Operand operand, CastMode mode, ZoneId zone) {
        this.operand = operand;
        this.type = SqlOperandType.of(operand).copy(true);
        this.values = new VectorValues(type);
        this.zone = zone;
        this.printer = new JsonPrinter(zone);
        if (mode == CastMode.JSON) {
            this.printing = Printing.ALL;
        } else {
            boolean anyText =
                    type instanceof VarCharType text && text.getLength() == VarCharType.MAX_LENGTH;
            this.printing = anyText ? Printing.CONTAINERS : Printing.NONE;
        }
        this.lenient = VariantCasts.to(type, mode.withNullForFailure(), zone);
        this.strict = mode == mode.withNullForFailure() ? null : VariantCasts.to(type, mode, zone);
    }

    /** Selects just the rows that match a filter. */
    public static ExactSelector selector(RowFilter filter, ZoneId zone) {
        return new ExactSelector(
                filter, zone, (operand, in) -> new SqlVectorType(operand, CastMode.TRY, in));
    }

    @Override
    public Vector.Form form() {
        return values.form();
    }

    @Override
    public boolean isPresence() {
        return type.is(LogicalTypeRoot.VARIANT);
    }

    @Override
    public void set(VariantValue value, Vector out, int index) {
        if (isPresence()) {
            out.set(index, 1);
            return;
        }
        if (printing == Printing.CONTAINERS && value.type() == VariantType.STRING) {
            // Every mode keeps such text as it is, and Flink's string costs more than the copy.
            int offset = value.payloadOffset();
            byte[] text = Arrays.copyOfRange(value.bytes(), offset, offset + value.payloadLength());
            Utf8.check(text, 0, text.length);
            out.set(index, text, 0, text.length);
            return;
        }
        if (printing != Printing.NONE
                && (value.type() == VariantType.OBJECT || value.type() == VariantType.ARRAY)) {
            // A function sees the canonical value, and a file may have its fields in another order.
            byte[] text = printer.toCanonicalBytes(value);
            out.set(index, text, 0, text.length);
            return;
        }
        Object converted = lenient.apply(value);
        if (converted != null) {
            values.set(converted, out, index);
            return;
        }
        out.setNull(index);
        try {
            if (strict != null) {
                strict.apply(value);
            }
        } catch (VariantCastException e) {
            fail(e, out, index);
        }
    }

    @Override
    public void setSeveral(Vector out, int index) {
        if (strict == null) {
            out.setNull(index);
        } else {
            fail(PathCast.severalMatches(type), out, index);
        }
    }

    @Override
    public Printing printing() {
        return printing;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public LeafSetter ordinary(SchemaNode column) {
        FieldShape shape = FieldShape.of(column);
        LeafConversion conversion =
                shape.kind() == FieldShape.Kind.PRIMITIVE ? LeafConversion.of(column, type) : null;
        if (conversion == null) {
            throw shape.mismatch(type.asSummaryString());
        }
        return (stored, out, index) -> values.set(conversion.convert(stored), out, index);
    }

    @Override
    public @Nullable Kernel kernel(ColumnType stored) {
        return printing == Printing.ALL ? null : Kernels.of(stored, type, values.scale());
    }

    @Override
    public Key keyOf(Vector vector, int index) {
        return type instanceof VarCharType
                ? new Key.Text(vector.bytes(index), vector.offset(index), vector.length(index))
                : SqlOperandType.keyOf(Objects.requireNonNull(values.get(vector, index)), type);
    }

    @Override
    public int keyScale() {
        return values.scale();
    }

    private void fail(VariantCastException cause, Vector out, int index) {
        out.setFailure(index, cause.under(Objects.requireNonNull(operand.path())).getMessage());
    }
}
