package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.StockFlink;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Path;
import java.util.List;

/** A table without a VARIANT, in both Parquet formats, in one process. */
record ColumnSuite(Session session, long fullBytes) {
    private static final String DATASET = "orders";
    private static final int BYTES_PER_ROW = 40;
    private static final int READ_COPIES = 4;
    private static final String COLUMNS =
            "(id BIGINT, customer INT, status STRING, note STRING, price DECIMAL(12, 2), weight DOUBLE, paid BOOLEAN, placed TIMESTAMP(6))";
    private static final String ORDERS =
            """
            SELECT i AS id, (hash(i) % 1000000)::INT AS customer, 'state-' || hash(i, 1) % 12 AS status,
              CASE WHEN hash(i, 2) % 3 > 0 THEN left(md5(i::VARCHAR), 20) END AS note,
              ((hash(i, 3) % 100000) / 100)::DECIMAL(12, 2) AS price, hash(i, 4) / 1e18 AS weight,
              hash(i, 5) % 10 > 0 AS paid, make_timestamp(1767225600000000 + i * 1000 + (hash(i) % 999)::BIGINT) AS placed
            FROM range(ROWS) t(i)""";
    private static final String SUMMARY =
            "SELECT SUM(id), MAX(customer), COUNT(status), COUNT(note), SUM(price), MAX(weight), COUNT(*) FILTER (WHERE paid), MAX(placed) FROM ";

    void run() throws Exception {
        long rows = fullBytes / BYTES_PER_ROW;
        Path many = generate(rows);
        Path one = generate(1);
        String input = "%,d rows of 8 columns, read %d times".formatted(rows, READ_COPIES);
        Stopwatch stopwatch = session.stopwatch;
        for (String format : List.of(Flink.BATCH.name(), "flink-parquet")) {
            Cell writes = new Cell(Table.COLUMNS, DATASET, "written", format);
            session.measure(
                    writes,
                    Peer.FLINK_PARQUET,
                    peer -> {
                        Stopwatch.Work copy = () -> write(peer, format, many);
                        stopwatch.warmUp(peer, writes, copy);
                        Cost cost =
                                stopwatch.net(peer, rows / 1e3, copy, () -> discard(peer, many));
                        return Session.rate(writes, cost, input);
                    });
            for (boolean pushdown : List.of(true, false)) {
                Cell reads =
                        new Cell(
                                Table.COLUMNS,
                                DATASET,
                                pushdown ? "read" : "read without pushdown",
                                format);
                session.measure(
                        reads,
                        Peer.FLINK_PARQUET,
                        peer -> {
                            Stopwatch.Work read =
                                    summarize(peer, format, many, READ_COPIES, pushdown);
                            Stopwatch.Work empty = summarize(peer, format, one, 1, pushdown);
                            stopwatch.warmUp(peer, reads, read);
                            Cost cost = stopwatch.net(peer, READ_COPIES * rows / 1e3, read, empty);
                            return Session.rate(reads, cost, input);
                        });
            }
        }
    }

    private Path generate(long rows) throws Exception {
        Path file = session.outputs.scratch();
        DuckDb.copy(
                session.peer(Peer.DUCKDB),
                ORDERS.replace("ROWS", Long.toString(rows)),
                file,
                "COMPRESSION snappy");
        return file;
    }

    /** Copies a file into a new directory. */
    private Path write(Peer peer, String format, Path source) throws Exception {
        Path directory = session.outputs.scratch();
        copy(peer, source, declare(peer, format, directory));
        return directory;
    }

    /** Without pushdown, Flink aggregates every row, as it always does with flink-parquet. */
    private Stopwatch.Work summarize(
            Peer peer, String format, Path source, int copies, boolean pushdown) throws Exception {
        Path files = session.outputs.copies(write(peer, format, source), copies);
        String hint =
                pushdown || !format.equals(Flink.BATCH.name())
                        ? ""
                        : " /*+ OPTIONS('variant-parquet.pushdown' = 'false') */";
        return () -> session.check(peer.sql(SUMMARY + declare(peer, format, files) + hint), source);
    }

    private static String declare(Peer peer, String format, Path directory) {
        Flink.BATCH.enterMode(peer);
        return format.equals(Flink.BATCH.name())
                ? Flink.declare(peer, "orders", COLUMNS, directory, "variant-parquet")
                : StockFlink.declare(peer, "orders", COLUMNS, directory);
    }

    /** What a write costs without the writing. */
    private static void discard(Peer peer, Path source) {
        peer.sql(
                "CREATE TABLE IF NOT EXISTS nowhere "
                        + COLUMNS
                        + " WITH ('connector' = 'blackhole')");
        copy(peer, source, "nowhere");
    }

    private static void copy(Peer peer, Path source, String target) {
        peer.sql(
                "INSERT INTO "
                        + target
                        + " SELECT * FROM "
                        + Flink.declare(peer, "given", COLUMNS, source, "variant-parquet"));
    }
}
