package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.path.VariantPath;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column that the reader makes from an operand, where the file has no such column. If any is an
 * aggregate, the reader gives a row for each group of the other columns.
 *
 * @param operand null for {@link ScanOutput.Kind#ROWS}. A VARIANT's value is TRUE if there is one.
 * @param mode how the value at a path is converted
 */
public record ComputedColumn(
        ScanOutput.Kind kind,
        @Nullable Operand operand,
        CastMode mode,
        ScanOutput.Rounding rounding)
        implements Serializable {
    public static final ComputedColumn ROWS =
            new ComputedColumn(ScanOutput.Kind.ROWS, null, CastMode.SQL, ScanOutput.Rounding.NONE);

    public static ComputedColumn value(Operand operand, CastMode mode) {
        return new ComputedColumn(ScanOutput.Kind.VALUE, operand, mode, ScanOutput.Rounding.NONE);
    }

    /** Whether it is the JSON text of a whole VARIANT. */
    public boolean isWholeJson() {
        return kind == ScanOutput.Kind.VALUE
                && mode == CastMode.JSON
                && operand != null
                && Objects.equals(operand.path(), VariantPath.ROOT);
    }

    /** Something else of the same operand. */
    public ComputedColumn as(ScanOutput.Kind other) {
        return new ComputedColumn(other, operand, mode, rounding);
    }

    public ComputedColumn rounded(ScanOutput.Rounding to) {
        return new ComputedColumn(kind, operand, mode, to);
    }
}
