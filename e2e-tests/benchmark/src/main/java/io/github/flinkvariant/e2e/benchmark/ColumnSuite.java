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
    private static final int BYTES_PER_ROW = 100;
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
            "SELECT SUM(id), MAX(customer), COUNT(status), COUNT(note), SUM(price), MAX(weight), COUNT(*) FILTER (WHERE paid), MAX(placed) FROM orders";

    void run() throws Exception {
        long rows = fullBytes / BYTES_PER_ROW;
        Path many = generate(rows);
        Path few = generate(rows / 5);
        String input = rows + " rows of 8 columns";
        Stopwatch stopwatch = session.stopwatch;
        for (String format : List.of(Flink.BATCH.name(), "flink-parquet")) {
            Cell writes = new Cell(Table.COLUMNS, DATASET, "written", format);
            session.measure(
                    writes,
                    Peer.FLINK_PARQUET,
                    peer -> {
                        stopwatch.warmUp(peer, writes, () -> write(peer, format, few));
                        Cost copy =
                                stopwatch.median(peer, rows / 1e3, () -> write(peer, format, many));
                        Cost scan = stopwatch.median(peer, 0, () -> discard(peer, many));
                        return Session.rate(writes, copy.minus(scan), input);
                    });
            Cell reads = new Cell(Table.COLUMNS, DATASET, "read", format);
            session.measure(
                    reads,
                    Peer.FLINK_PARQUET,
                    peer -> {
                        Stopwatch.Work summarize =
                                () -> session.check(peer.sql(SUMMARY), SUMMARY, few);
                        write(peer, format, few);
                        stopwatch.warmUp(peer, reads, summarize);
                        Cost smaller = stopwatch.median(peer, rows / 5e3, summarize);
                        write(peer, format, many);
                        Cost larger =
                                stopwatch.median(
                                        peer,
                                        rows / 1e3,
                                        () -> session.check(peer.sql(SUMMARY), SUMMARY, many));
                        return Session.rate(reads, larger.minus(smaller), input);
                    });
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

    /** Copies a file into a new table named orders. */
    private void write(Peer peer, String format, Path source) throws Exception {
        if (format.equals(Flink.BATCH.name())) {
            Flink.declare(peer, "orders", COLUMNS, session.outputs.scratch(), "variant-parquet");
        } else {
            StockFlink.declare(peer, "orders", COLUMNS, session.outputs.scratch());
        }
        copy(peer, source, "orders");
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
