package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges an Iceberg table's small files into one: our procedure against Spark's {@code
 * rewrite_data_files}. Each engine has written the small files itself, from the same records.
 */
record CompactionSuite(Session session, Dataset dataset) {
    private static final String SPARK_ICEBERG = "spark-iceberg";
    private static final double MEGABYTES_IN_FILE = 1;

    private static final String PROPERTIES =
            "('format-version' = '3', 'write.parquet.shred-variants' = 'true', 'write.parquet.compression-level' = '3')";

    void run() throws Exception {
        measure(Flink.BATCH.name(), Session.FLINK_ICEBERG, new Ours());
        measure(Spark.PARSE_JSON.name(), SPARK_ICEBERG, new Sparks());
    }

    private void measure(String engine, String peerName, Statements statements) throws Exception {
        Cell cell = new Cell(Table.COMPACTION, dataset.label(), engine);
        Path json = dataset.full();
        double megabytes = Outputs.megabytes(json);
        int files = (int) Math.max(2, Math.round(megabytes / MEGABYTES_IN_FILE));
        session.measure(
                cell,
                peerName,
                peer -> {
                    String database = "db_" + dataset.name();
                    Path warehouse = session.outputs.scratch(peerName);
                    // Spark keeps its first catalog, so all data sets share a warehouse.
                    statements.connect(peer, warehouse);
                    peer.sql("CREATE DATABASE lake." + database);
                    List<String> records = new ArrayList<>();
                    for (Path file : Outputs.files(json)) {
                        records.addAll(Files.readAllLines(file));
                    }
                    Stopwatch.Work whole =
                            prepare(
                                    peer,
                                    statements,
                                    warehouse,
                                    database + ".whole",
                                    records,
                                    files);
                    Stopwatch.Work empty =
                            prepare(
                                    peer,
                                    statements,
                                    warehouse,
                                    database + ".two",
                                    List.of(records.get(0), records.get(0)),
                                    2);

                    session.stopwatch.warmUp(peer, cell.table(), whole);
                    Cost cost = session.stopwatch.net(peer, megabytes, whole, empty);
                    String merged =
                            "SELECT COUNT(*), SUM(record_count) FROM lake."
                                    + database
                                    + "."
                                    + statements.files("whole");
                    session.check(List.of("1", String.valueOf(records.size())), "merged", database);
                    session.check(peer.sql(merged).get(0), "merged", database);
                    return Session.rate(
                            cell, cost, Outputs.inWords(megabytes) + " in " + files + " files");
                });
    }

    /** Fills a table, and returns work that puts it back in that state and compacts it. */
    private Stopwatch.Work prepare(
            Peer peer,
            Statements statements,
            Path warehouse,
            String table,
            List<String> records,
            int files)
            throws IOException {
        statements.create(peer, table);
        for (long i = 0; i < files; i++) {
            int size = records.size();
            statements.append(
                    peer,
                    table,
                    Files.write(
                            session.outputs.scratch(),
                            records.subList(
                                    (int) (i * size / files), (int) ((i + 1) * size / files))));
        }
        // Without its hint, a Hadoop catalog takes the last version of the metadata that it finds.
        Path directory = warehouse.resolve(table.replace('.', '/'));
        Files.delete(directory.resolve("metadata/version-hint.text"));
        Set<Path> original = Set.copyOf(Outputs.files(directory));
        return () -> {
            for (Path file : Outputs.files(directory)) {
                if (!original.contains(file)) {
                    Files.delete(file);
                }
            }
            peer.sql(statements.compact(table));
        };
    }

    /** What differs between the engines' SQL. */
    private interface Statements {
        void connect(Peer peer, Path warehouse);

        void create(Peer peer, String table);

        void append(Peer peer, String table, Path json);

        String compact(String table);

        /** The name of the metadata table that lists a table's files. */
        String files(String table);
    }

    private static final class Ours implements Statements {
        @Override
        public void connect(Peer peer, Path warehouse) {
            Flink.BATCH.enterMode(peer);
            peer.sql("DROP CATALOG IF EXISTS lake");
            peer.sql(
                    "CREATE CATALOG lake WITH ('type' = 'variant-iceberg', 'catalog-type' = 'hadoop', 'warehouse' = "
                            + Sql.literal(warehouse.toUri())
                            + ")");
        }

        @Override
        public void create(Peer peer, String table) {
            peer.sql("CREATE TABLE lake." + table + " (v VARIANT) WITH " + PROPERTIES);
        }

        @Override
        public void append(Peer peer, String table, Path json) {
            Flink.declare(peer, "records", "(v VARIANT)", json, "variant-json");
            peer.sql("INSERT INTO lake." + table + " SELECT v FROM records");
        }

        @Override
        public String compact(String table) {
            return "CALL lake.sys.compact(" + Sql.literal(table) + ")";
        }

        @Override
        public String files(String table) {
            return "`" + table + "$files`";
        }
    }

    private static final class Sparks implements Statements {
        @Override
        public void connect(Peer peer, Path warehouse) {
            Spark.addIcebergCatalog(
                    peer, Map.of("type", "hadoop", "warehouse", warehouse.toUri().toString()));
        }

        @Override
        public void create(Peer peer, String table) {
            peer.sql(
                    "CREATE TABLE lake."
                            + table
                            + " (v VARIANT) USING iceberg TBLPROPERTIES "
                            + PROPERTIES);
        }

        @Override
        public void append(Peer peer, String table, Path json) {
            peer.sql("INSERT INTO lake." + table + " " + Spark.PARSE_JSON.records(peer, json));
        }

        @Override
        public String compact(String table) {
            return "CALL lake.system.rewrite_data_files(table => "
                    + Sql.literal(table)
                    + ", options => map('min-input-files', '2'))";
        }

        @Override
        public String files(String table) {
            return table + ".files";
        }
    }
}
