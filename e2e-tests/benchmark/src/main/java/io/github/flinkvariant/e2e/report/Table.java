package io.github.flinkvariant.e2e.report;

import java.util.List;

/** The benchmark's tables, in the order shown, with the ratios that each is judged by. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Table {
    INGEST(
            "Ingest",
            Unit.MEGABYTES,
            Ratio.of("batch ÷ fastest peer", Ratio.OURS, Ratio.PEERS),
            Ratio.of("streaming ÷ fastest peer", Ratio.OURS + ", streaming", Ratio.PEERS)),
    SIZE("File size", Unit.SIZE, Ratio.of("smallest peer ÷ ours", Ratio.OURS, Ratio.PEERS)),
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
    QUERY_FUNCTIONS("Functions in queries", Unit.MEGABYTES, Ratio.to("Spark")),
    COLUMNS("Ordinary columns", Unit.ROWS, Ratio.to("flink-parquet")),
    INTERFACES(
            "SQL and DataStream",
            Unit.MEGABYTES,
            Ratio.of("SQL ÷ Spark", Ratio.OURS, "Spark"),
            Ratio.of("DataStream ÷ Spark", Table.DATA_STREAM, "Spark")),
    COMMANDS(
            "Cold commands",
            Unit.SECONDS,
            Ratio.byWallTime("Spark ÷ ours, wall", Ratio.OURS, "Spark"),
            Ratio.byWallTime("DuckDB ÷ ours, wall", Ratio.OURS, "DuckDB"),
            Ratio.busyCores("our busy cores", Ratio.OURS)),
    PARALLELISM(
            "Parallelism",
            Unit.MEGABYTES,
            Ratio.byWallTime("2 ÷ 1, wall", atParallelism(2), atParallelism(1)),
            Ratio.busyCores("busy cores at 1", atParallelism(1)),
            Ratio.busyCores("busy cores at 2", atParallelism(2))),
    SCALING_TIME(
            "Time at ten times the size",
            Unit.NANOSECONDS,
            Ratio.of("tenfold ÷ base", Table.BASE, Table.TENFOLD)),
    SCALING_MEMORY(
            "Memory at ten times the size",
            Unit.HEAP,
            Ratio.of("tenfold ÷ base", Table.BASE, Table.TENFOLD));

    public static final String DATA_STREAM = Ratio.OURS + ", DataStream";
    public static final String BASE = Ratio.OURS + ", base";
    public static final String TENFOLD = Ratio.OURS + ", tenfold";

    final String title;
    final Unit unit;
    final List<Ratio> ratios;

    Table(String title, Unit unit, Ratio... ratios) {
        this.title = title;
        this.unit = unit;
        this.ratios = List.of(ratios);
    }

    public static String atParallelism(int workers) {
        return Ratio.OURS + ", parallelism " + workers;
    }

    /** What a table's figures are. */
    enum Unit {
        MEGABYTES("MB of JSON per CPU second (and per wall second)"),
        FILES("Files per CPU second (and per wall second)"),
        CALLS("Thousands of calls per CPU second (and per wall second)"),
        ROWS("Thousands of rows per CPU second (and per wall second)"),
        SIZE("Percent of the JSON's size"),
        SECONDS("CPU seconds (and wall seconds)"),
        NANOSECONDS("CPU nanoseconds (and wall nanoseconds) for each byte of JSON"),
        HEAP("MB of live heap at the peak, above the idle cluster's");

        final String caption;

        Unit(String caption) {
            this.caption = caption;
        }

        /** The figure as a number that is higher when better. */
        double score(double figure) {
            return switch (this) {
                case MEGABYTES, FILES, CALLS, ROWS -> figure;
                case SIZE, SECONDS, NANOSECONDS, HEAP -> 1 / figure;
            };
        }
    }
}
