package io.github.flinkvariant.e2e.iceberg;

import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Flink, and Spark with Iceberg's own reader and writer, on one embedded catalog {@code lake}. */
record SparkLake(Path warehouse, Peer flink, Peer spark) implements AutoCloseable {
    /** The catalog has the database {@code db}. */
    static SparkLake start(Path warehouse) {
        List<String> options = new ArrayList<>(Peer.TEST_OPTIONS);
        options.add(
                "-Dspark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");
        SparkLake lake =
                new SparkLake(
                        warehouse,
                        Peer.start("flink-iceberg", Peer.TEST_OPTIONS),
                        Peer.start("spark-iceberg", options));
        Spark.addIcebergCatalog(
                lake.spark,
                Map.of(
                        "type",
                        "jdbc",
                        "uri",
                        "jdbc:sqlite:" + warehouse.resolve("catalog.db"),
                        "jdbc.busy_timeout",
                        "60000",
                        "warehouse",
                        warehouse.toString()));
        lake.flink.sql("SET 'table.local-time-zone' = 'UTC'");
        lake.flink.sql(lake.createCatalog());
        lake.flink.sql("CREATE DATABASE lake.db");
        return lake;
    }

    /** The statement that gives a Flink session the catalog. */
    String createCatalog() {
        return "CREATE CATALOG lake WITH ('type' = 'variant-iceberg', 'warehouse' = %s)"
                .formatted(Sql.literal(warehouse));
    }

    @Override
    public void close() {
        flink.close();
        spark.close();
    }
}
