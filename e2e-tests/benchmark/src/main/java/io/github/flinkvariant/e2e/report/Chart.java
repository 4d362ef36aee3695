package io.github.flinkvariant.e2e.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Draws every ratio as a dot on one logarithmic axis: a line per comparison, a colour per data set.
 */
public final class Chart {
    private static final int WIDTH = 900;
    private static final int LEFT = 290;
    private static final int TOP = 56;
    private static final int LINE = 22;
    private static final int PIXELS_PER_DOUBLING = 58;
    private static final int LOWEST_POWER = -4;
    private static final int HIGHEST_POWER = 6;
    private static final int LEGEND_COLUMNS = 5;
    private static final List<String> COLOURS =
            List.of(
                    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#8c6d31",
                    "#7f7f7f", "#6a3d9a", "#bcbd22", "#000000");

    private final StringBuilder marks = new StringBuilder();
    private final List<String> datasets = new ArrayList<>();
    private int bottom = TOP;

    private Chart() {}

    public static String of(Results results) {
        Chart chart = new Chart();
        for (Table table : Table.values()) {
            List<List<Result>> rows = List.copyOf(results.rows(table).values());
            table.ratios.forEach(ratio -> chart.line(table, ratio, rows));
        }
        return chart.finish();
    }

    private void line(Table table, Ratio ratio, List<List<Result>> rows) {
        List<List<Result>> measured =
                rows.stream().filter(row -> ratio.in(row).isPresent()).toList();
        if (measured.isEmpty()) {
            return;
        }
        int y = bottom + LINE / 2;
        bottom += LINE;
        marks.append(text(LEFT - 12, y + 4, "end", table.title + ", " + ratio.label()));
        marks.append(format("<path d='M%d %dH%.0f' stroke='#e4e4e4'/>", LEFT, y, x(HIGHEST_POWER)));
        for (List<Result> row : measured) {
            double power = Math.log(ratio.in(row).orElseThrow()) / Math.log(2);
            marks.append(dot(x(power), y, row.get(0).cell().dataset()));
        }
    }

    private String finish() {
        StringBuilder frame = new StringBuilder();
        frame.append(
                text(
                        WIDTH / 2.0,
                        22,
                        "middle",
                        "How many times better flink-variant does. Left of 1, the other engine is ahead."));
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            String colour = power == 0 ? "#000000" : "#cccccc";
            frame.append(
                    format("<path d='M%.0f %dV%d' stroke='%s'/>", x(power), TOP, bottom, colour));
            String label = power < 0 ? "1/" + (1 << -power) : Integer.toString(1 << power);
            String edge = power == LOWEST_POWER ? "≤" : power == HIGHEST_POWER ? "≥" : "";
            frame.append(text(x(power), TOP - 8, "middle", edge + label));
        }
        int y = bottom;
        for (int i = 0; i < datasets.size(); i++) {
            y = bottom + LINE * (1 + i / LEGEND_COLUMNS);
            double x = 60 + 165.0 * (i % LEGEND_COLUMNS);
            frame.append(dot(x, y, datasets.get(i)))
                    .append(text(x + 10, y + 4, "start", datasets.get(i)));
        }
        return format(
                        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
                        WIDTH, y + LINE)
                + "<rect width='100%' height='100%' fill='white'/>\n"
                + frame
                + marks
                + "</svg>\n";
    }

    private String dot(double x, int y, String dataset) {
        if (!datasets.contains(dataset)) {
            datasets.add(dataset);
        }
        String colour = COLOURS.get(datasets.indexOf(dataset) % COLOURS.size());
        return format(
                "<circle cx='%.1f' cy='%d' r='5' fill='%s' fill-opacity='0.8'/>", x, y, colour);
    }

    private static double x(double power) {
        return LEFT
                + PIXELS_PER_DOUBLING
                        * (Math.max(LOWEST_POWER, Math.min(HIGHEST_POWER, power)) - LOWEST_POWER);
    }

    private static String text(double x, int y, String anchor, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
        return format("<text x='%.0f' y='%d' text-anchor='%s'>%s</text>", x, y, anchor, escaped);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String element, Object... values) {
        return String.format(Locale.ROOT, element, values) + "\n";
    }
}
