package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Result;
import io.github.flinkvariant.e2e.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Our catalog against Iceberg's own Flink connector with shredding on, in one Flink process. */
record IcebergSuite(Session session, Dataset dataset) {
    private static final String PEER = Session.FLINK_ICEBERG;
    private static final String QUERY = "group by a path";

    /** The query reads the input this many times, and its job's fixed cost is left in. */
    private static final int APPENDS = 10;

    /** A catalog of one of the two types, which has the database {@code db}. */
    private record Side(String engine, String catalog, String type) {
        String table(String name) {
            return catalog + ".db." + name;
        }
    }

    /** Both sides warm up before either is timed, as they share Flink's code. */
    void run() throws Exception {
        List<Side> sides =
                List.of(
                        new Side(Flink.BATCH.name(), "ours", "variant-iceberg"),
                        new Side(Table.ICEBERG_CONNECTOR, "theirs", "iceberg"));
        Path warehouse = session.outputs.scratch();
        String path = groupingPath();
        for (Side side : sides) {
            session.attempt(
                    cell(side, "write"),
                    PEER,
                    peer -> prepare(peer, side, warehouse.resolve(side.catalog), path));
        }
        for (Side side : sides) {
            measureSize(side, warehouse.resolve(side.catalog));
            measureWrite(side);
        }
        for (Side side : sides) {
            measureQuery(side, path);
        }
    }

    /** Fills the table that the query reads, which also warms the writer. */
    private void prepare(Peer peer, Side side, Path warehouse, String path) throws Exception {
        peer.sql("DROP CATALOG IF EXISTS " + side.catalog);
        peer.sql(
                "CREATE CATALOG %s WITH ('type' = '%s', 'catalog-type' = 'hadoop', 'cache-enabled' = 'false', 'warehouse' = %s)"
                        .formatted(side.catalog, side.type, Sql.literal(warehouse.toUri())));
        peer.sql("CREATE DATABASE " + side.catalog + ".db");
        for (String table : List.of("queried", "once", "first", "timed")) {
            peer.sql(
                    "CREATE TABLE %s (v VARIANT) WITH ('format-version' = '3', 'write.parquet.shred-variants' = 'true', 'write.parquet.compression-level' = '3')"
                            .formatted(side.table(table)));
        }
        for (int i = 0; i < APPENDS; i++) {
            append(side.table("queried"), dataset.full()).run();
        }
        append(side.table("once"), dataset.unrepeated()).run();
        session.stopwatch.warmUp(
                peer, cell(side, "write"), append(side.table("first"), dataset.firstRecord()));
        session.stopwatch.warmUp(
                peer, cell(side, QUERY), () -> peer.sql(groupBy(side.table("once"), path)));
    }

    private void measureSize(Side side, Path warehouse) throws Exception {
        Cell cell = new Cell(Table.ICEBERG_SIZE, dataset.label(), side.engine);
        Path json = dataset.unrepeated();
        session.measure(
                cell,
                PEER,
                peer -> {
                    long bytes = DataFiles.bytesUnder(warehouse.resolve("db/once/data"));
                    return new Result(
                            cell,
                            100.0 * bytes / Files.size(json),
                            0,
                            Outputs.inWords(Outputs.megabytes(json)),
                            null);
                });
    }

    private void measureWrite(Side side) throws Exception {
        String table = side.table("timed");
        measureSpeed(
                cell(side, "write"),
                Outputs.megabytes(dataset.full()),
                append(table, dataset.full()),
                append(table, dataset.firstRecord()));
    }

    private void measureQuery(Side side, String path) throws Exception {
        String query = groupBy(side.table("queried"), path);
        measureSpeed(
                cell(side, QUERY),
                APPENDS * Outputs.megabytes(dataset.full()),
                () -> session.check(session.peer(PEER).sql(query), dataset.label(), "iceberg"),
                () -> {});
    }

    private void measureSpeed(
            Cell cell, double megabytes, Stopwatch.Work work, Stopwatch.Work empty)
            throws Exception {
        session.measure(
                cell,
                PEER,
                peer -> {
                    Cost cost = session.stopwatch.net(peer, megabytes, work, empty);
                    return Session.rate(cell, cost, Outputs.inWords(megabytes));
                });
    }

    private Cell cell(Side side, String work) {
        return new Cell(Table.ICEBERG, dataset.label(), work, side.engine);
    }

    private Stopwatch.Work append(String table, Path json) {
        return () -> {
            Peer peer = session.peer(PEER);
            Flink.declare(peer, "records", "(v VARIANT)", json, "variant-json");
            peer.sql("INSERT INTO " + table + " SELECT v FROM records");
        };
    }

    private static String groupBy(String table, String path) {
        return "SELECT k, COUNT(*) FROM (SELECT TRY_VARIANT_GET(v, %s, 'STRING') k FROM %s) GROUP BY k ORDER BY k"
                .formatted(Sql.literal(path), table);
    }

    /** The top-level string field with the fewest distinct values, but more than one. */
    private String groupingPath() throws IOException {
        Map<String, Set<String>> values = new TreeMap<>();
        for (String record : dataset.records(1000)) {
            JsonText.parse(record)
                    .forEachEntry(
                            (key, value) -> {
                                if (value.isTextual() && key.matches("\\w+")) {
                                    values.computeIfAbsent(key, name -> new HashSet<>())
                                            .add(value.asText());
                                }
                            });
        }
        return values.entrySet().stream()
                .min(
                        Comparator.comparingInt(
                                field ->
                                        field.getValue().size() > 1
                                                ? field.getValue().size()
                                                : Integer.MAX_VALUE))
                .map(field -> "$." + field.getKey())
                .orElseThrow(
                        () ->
                                new IllegalArgumentException(
                                        dataset.label() + " has no top-level string to group by"));
    }
}
