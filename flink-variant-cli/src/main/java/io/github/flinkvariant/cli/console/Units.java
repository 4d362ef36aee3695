package io.github.flinkvariant.cli.console;

import java.util.List;
import java.util.Locale;

/** Numbers as people read them. */
public final class Units {
    private static final List<String> SIZES = List.of("B", "KB", "MB", "GB", "TB", "PB");
    private static final int STEP = 1024;

    private Units() {}

    /** In Flink's units, where a KB is 1,024 bytes. */
    public static String bytes(long count) {
        double bytes = (double) count;
        int unit = 0;
        while (bytes >= 999.5 && unit < SIZES.size() - 1) {
            bytes /= STEP;
            unit++;
        }
        String format = unit > 0 && bytes < 99.95 ? "%.1f %s" : "%.0f %s";
        return String.format(Locale.ROOT, format, bytes, SIZES.get(unit));
    }

    /** Such as "1 file" or "1,200 files". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Never rounds to none or to all. */
    public static String percent(double share) {
        if (share > 0 && share < 0.01) {
            return "<1%";
        }
        return share > 0.99 && share < 1 ? ">99%" : Math.round(share * 100) + "%";
    }

    public static String bar(double share, int width) {
        int filled = (int) Math.round(Math.min(1, share) * width);
        return "█".repeat(filled) + "░".repeat(width - filled);
    }

    static String time(long seconds) {
        if (seconds >= 3600) {
            return seconds / 3600 + " h " + seconds / 60 % 60 + " min";
        }
        return seconds >= 60 ? seconds / 60 + " min " + seconds % 60 + " s" : seconds + " s";
    }
}
