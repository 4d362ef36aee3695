package io.github.flinkvariant.e2e.report;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Draws each comparison with another engine as a line on one logarithmic axis: a dot for each row
 * of its table, and a bar between the lowest and the highest, which carry their figures.
 */
public final class Chart {
    private static final int WIDTH = 960;
    private static final int MARGIN = 20;
    private static final int RATIO_LABELS = 215;
    private static final int LEFT = 430;
    private static final int TOP = 96;
    private static final int LINE = 22;
    private static final int GAP = 5;
    private static final int PIXELS_PER_DOUBLING = 46;
    private static final int LOWEST_POWER = -4;
    private static final int HIGHEST_POWER = 6;

    private static final String INK = "#1f2328";
    private static final String FAINT_INK = "#59636e";
    private static final String RULE = "#d8dee4";
    private static final String AHEAD = "#0969da";
    private static final String BEHIND = "#bc4c00";

    private final StringBuilder marks = new StringBuilder();
    private int bottom = TOP;

    private Chart() {}

    public static String of(Results results) {
        Chart chart = new Chart();
        for (Table table : Table.values()) {
            chart.group(table, List.copyOf(results.rows(table).values()));
        }
        return chart.finish();
    }

    private void group(Table table, List<List<Result>> rows) {
        int top = bottom;
        for (Ratio ratio : table.ratios) {
            List<Dot> dots =
                    rows.stream()
                            .filter(row -> ratio.in(row).isPresent())
                            .map(row -> new Dot(row.get(0).cell(), ratio.in(row).orElseThrow()))
                            .sorted(Comparator.comparingDouble(dot -> dot.times.value()))
                            .toList();
            if (!dots.isEmpty()) {
                line(ratio.label(), dots, bottom + GAP + LINE / 2);
                bottom += LINE;
            }
        }
        if (bottom > top) {
            bottom += 2 * GAP;
            marks.append(
                    format("<path d='M%d %dH%d' stroke='%s'/>", MARGIN, top, WIDTH - MARGIN, RULE));
            marks.append(
                    text(MARGIN, top + GAP + LINE / 2, INK, "font-weight='bold'", table.title));
        }
    }

    private void line(String label, List<Dot> dots, int y) {
        Dot lowest = dots.get(0);
        Dot highest = dots.get(dots.size() - 1);
        marks.append(text(RATIO_LABELS, y, FAINT_INK, "", label));
        marks.append(
                format(
                        "<path d='M%.1f %dH%.1f' stroke='%s' stroke-width='3'/>",
                        lowest.x(), y, highest.x(), RULE));
        for (Dot dot : dots) {
            marks.append(
                    format(
                            "<circle cx='%.1f' cy='%d' r='4.5' fill='%s' fill-opacity='0.7'><title>%s</title></circle>",
                            dot.x(), y, dot.colour(), escape(dot.cell.row() + ": " + dot.text())));
        }
        marks.append(text(highest.x() + 9, y, highest.colour(), "font-size='11'", highest.text()));
        if (dots.size() > 1) {
            String style = "font-size='11' text-anchor='end'";
            marks.append(text(lowest.x() - 9, y, lowest.colour(), style, lowest.text()));
        }
    }

    private String finish() {
        StringBuilder svg = new StringBuilder();
        svg.append(
                format(
                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d' font-family='Helvetica, Arial, sans-serif' font-size='13'>",
                        WIDTH, bottom + MARGIN));
        svg.append("<rect width='100%' height='100%' fill='white'/>\n");
        String heading = "font-size='17' font-weight='bold'";
        svg.append(text(MARGIN, 26, INK, heading, "How many times better flink-variant does"));
        String key = "Each dot is a row of a table. Speed is by CPU time.";
        svg.append(text(MARGIN, 48, FAINT_INK, "", key));
        svg.append(text(x(0) - 10, TOP - 30, BEHIND, "text-anchor='end'", "← behind"));
        svg.append(text(x(0) + 10, TOP - 30, AHEAD, "", "ahead →"));
        svg.append(
                format(
                        "<path d='M%d %dH%.0fV%dH%dz' fill='#fff6ee'/>",
                        LEFT, TOP, x(0), bottom, LEFT));
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            String colour = power == 0 ? "#afb8c1" : "#eceff2";
            svg.append(
                    format("<path d='M%.0f %dV%d' stroke='%s'/>", x(power), TOP, bottom, colour));
            String label = power < 0 ? "1/" + (1 << -power) : (1 << power) + "×";
            String edge = power == LOWEST_POWER ? "≤" : power == HIGHEST_POWER ? "≥" : "";
            String style = "font-size='12' text-anchor='middle'";
            svg.append(text(x(power), TOP - 11, FAINT_INK, style, edge + label));
        }
        return svg.append(marks).append("</svg>\n").toString();
    }

    private static double x(double power) {
        return LEFT
                + PIXELS_PER_DOUBLING
                        * (Math.max(LOWEST_POWER, Math.min(HIGHEST_POWER, power)) - LOWEST_POWER);
    }

    /** A line of text whose middle is at the height {@code y}. */
    private static String text(double x, int y, String colour, String style, String text) {
        return format(
                "<text x='%.0f' y='%d' fill='%s' %s>%s</text>",
                x, y + 4, colour, style, escape(text));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String element, Object... values) {
        return String.format(Locale.ROOT, element, values) + "\n";
    }

    private record Dot(Cell cell, Estimate times) {
        double x() {
            return Chart.x(Math.log(times.value()) / Math.log(2));
        }

        String colour() {
            return times.value() < 1 ? BEHIND : AHEAD;
        }

        String text() {
            return times.toString();
        }
    }
}
