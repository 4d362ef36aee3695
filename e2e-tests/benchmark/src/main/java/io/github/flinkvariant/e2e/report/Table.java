package io.github.flinkvariant.e2e.report;

import java.util.List;

/** The benchmark's tables, in the order shown, with the ratios that each is judged by. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Table {
    INGEST(
            "Ingest",
            Unit.MEGABYTES,
            new Ratio("batch ÷ fastest peer", Ratio.OURS, Ratio.PEERS),
            new Ratio("streaming ÷ fastest peer", Ratio.OURS + ", streaming", Ratio.PEERS)),
    SIZE("File size", Unit.SIZE, new Ratio("smallest peer ÷ ours", Ratio.OURS, Ratio.PEERS)),
    GROUP_BY(
            "Group-by",
            Unit.MEGABYTES,
            Ratio.to("Spark"),
            Ratio.to("DuckDB"),
            Ratio.to("Stock strings"),
            Ratio.to("Stock column")),
    FILTER("Selective filter", Unit.MEGABYTES, Ratio.to("Spark"), Ratio.to("DuckDB")),
    REBUILD("Rebuilding JSON", Unit.MEGABYTES, Ratio.to("Spark"), Ratio.to("DuckDB")),
    COMPACTION("Compaction", Unit.MEGABYTES, Ratio.to("Spark")),
    SMALL_WRITES("Writing small files", Unit.FILES, Ratio.to("Spark")),
    SMALL_READS("Reading small files", Unit.FILES, Ratio.to("Spark")),
    MESSAGES("Messages", Unit.MEGABYTES, Ratio.to("Flink's parser")),
    FUNCTIONS("Functions", Unit.CALLS, Ratio.to("Spark")),
    COLUMNS("Ordinary columns", Unit.ROWS, Ratio.to("flink-parquet"));

    final String title;
    final Unit unit;
    final List<Ratio> ratios;

    Table(String title, Unit unit, Ratio... ratios) {
        this.title = title;
        this.unit = unit;
        this.ratios = List.of(ratios);
    }

    /** What a table's figures are. */
    enum Unit {
        MEGABYTES("MB of JSON per CPU second (and per wall second)"),
        FILES("Files per CPU second (and per wall second)"),
        CALLS("Thousands of calls per CPU second (and per wall second)"),
        ROWS("Thousands of rows per CPU second (and per wall second)"),
        SIZE("Percent of the JSON's size");

        final String caption;

        Unit(String caption) {
            this.caption = caption;
        }
    }
}
