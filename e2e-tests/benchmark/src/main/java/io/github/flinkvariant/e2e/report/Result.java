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
 * @param inexact whether the engine changed some of the values that it was given
 */
public record Result(
        Cell cell,
        double figure,
        double wallFigure,
        String input,
        @Nullable String failure,
        boolean inexact) {
    static final String INEXACT = "†";

    public Result(
            Cell cell, double figure, double wallFigure, String input, @Nullable String failure) {
        this(cell, figure, wallFigure, input, failure, false);
    }

    public static Result failed(Cell cell, String failure) {
        return new Result(cell, 0, 0, "", failure);
    }

    public Result asInexact() {
        return new Result(cell, figure, wallFigure, input, failure, true);
    }

    static String rounded(double number) {
        return new BigDecimal(String.format(Locale.ROOT, "%.3g", number)).toPlainString();
    }

    String text() {
        if (failure != null) {
            return failure;
        }
        return rounded(figure)
                + (wallFigure > 0 ? " (" + rounded(wallFigure) + ")" : "")
                + (inexact ? " " + INEXACT : "");
    }

    @Override
    public String toString() {
        return cell.table().title + ", " + cell.row() + ", " + cell.engine() + ": " + text();
    }
}
