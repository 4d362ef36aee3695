package io.github.flinkvariant.e2e.report;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A measurement, or the reason that there is none.
 *
 * @param figure in the table's unit; a rate is by CPU time
 * @param wallFigure the same rate by wall time, or 0 for a size
 * @param input how much input it was measured on, in words
 */
public record Result(
        Cell cell, double figure, double wallFigure, String input, @Nullable String failure) {
    public static Result failed(Cell cell, String failure) {
        return new Result(cell, 0, 0, "", failure);
    }

    static String rounded(double number) {
        return new BigDecimal(String.format(Locale.ROOT, "%.3g", number)).toPlainString();
    }

    String text() {
        if (failure != null) {
            return failure;
        }
        return rounded(figure) + (wallFigure > 0 ? " (" + rounded(wallFigure) + ")" : "");
    }

    @Override
    public String toString() {
        return cell.table().title + ", " + cell.row() + ", " + cell.engine() + ": " + text();
    }
}
