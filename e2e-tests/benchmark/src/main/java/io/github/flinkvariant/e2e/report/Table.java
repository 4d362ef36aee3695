package io.github.flinkvariant.e2e.report;

import java.util.List;

/** The benchmark's tables, in the order shown, with the ratios that each is judged by. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Table {
    INGEST("Ingest", Unit.MEGABYTES, Ratio.TO_FASTEST),
    SIZE("File size", Unit.SIZE, Ratio.of("smallest peer ÷ ours", Ratio.OURS, Ratio.PEERS)),
    KAFKA("Kafka to files", Unit.MEGABYTES, Ratio.TO_FASTEST),
    QUERIES("Queries", Unit.GIGABYTES, Ratio.TO_FASTEST, Ratio.to("Spark")),
    HELD_OUT("Held-out queries", Unit.GIGABYTES, Ratio.TO_FASTEST, Ratio.to("Spark")),
    ON_OUR_FILES(
            "Peers on our files",
            Unit.GIGABYTES,
            Ratio.of("ours ÷ its own", Table.OUR_FILES, Table.OWN_FILES)),
    PRUNING("Bytes read for one path", Unit.SHARE_READ),
    JSON("Whole values as JSON", Unit.MEGABYTES, Ratio.TO_FASTEST),
    ICEBERG("Iceberg tables", Unit.MEGABYTES, Ratio.to(Table.ICEBERG_CONNECTOR)),
    ICEBERG_SIZE("Size of Iceberg tables", Unit.SIZE, Ratio.to(Table.ICEBERG_CONNECTOR)),
    COMPACTION("Iceberg compaction", Unit.MEGABYTES, Ratio.to("Spark")),
    COLUMNS("Ordinary columns", Unit.ROWS, Ratio.to("flink-parquet")),
    TEXT_FORMATS("Ingest of CSV and XML", Unit.TEXT, Ratio.to("Spark")),
    DEBEZIUM(
            "Change events to rows",
            Unit.MEGABYTES,
            Ratio.of("VARIANT ÷ debezium-json", Ratio.OURS, "debezium-json"),
            Ratio.of("columns ÷ debezium-json", Table.TYPED_COLUMNS, "debezium-json"));

    public static final String ICEBERG_CONNECTOR = "Iceberg's connector";
    public static final String TYPED_COLUMNS = "flink-variant, typed columns";
    public static final String OUR_FILES = "Our files";
    public static final String OWN_FILES = "Its own files";

    final String title;
    final Unit unit;
    final List<Ratio> ratios;

    Table(String title, Unit unit, Ratio... ratios) {
        this.title = title;
        this.unit = unit;
        this.ratios = List.of(ratios);
    }

    /** Whether a last row gives the geometric mean of each ratio. */
    boolean hasMean() {
        return this == QUERIES || this == HELD_OUT;
    }

    /** What a table's figures are. */
    enum Unit {
        MEGABYTES("MB of JSON per CPU second"),
        TEXT("MB of text per CPU second"),
        GIGABYTES("GB of JSON per CPU second"),
        ROWS("Thousands of rows per CPU second"),
        SIZE("Percent of the JSON's size"),
        SHARE_READ("Percent of the engine's own files");

        final String caption;

        Unit(String caption) {
            this.caption = caption;
        }

        /** The figure as a number that is higher when better. */
        double score(double figure) {
            return this == SIZE || this == SHARE_READ ? 1 / figure : figure;
        }
    }
}
