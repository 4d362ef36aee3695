package io.github.flinkvariant.e2e.engines;

import static io.github.flinkvariant.e2e.harness.Sql.literal;

import io.github.flinkvariant.e2e.harness.Peer;
import java.nio.file.Path;
import java.util.Map;

/** Spark, with either of its two ways to read JSON as a Variant. */
public record Spark(boolean singleVariantColumn) implements SqlEngine {
    public static final Spark PARSE_JSON = new Spark(false);
    public static final Spark SINGLE_VARIANT_COLUMN = new Spark(true);

    /** Writes a query's rows as shredded Parquet. */
    public static void write(Peer peer, Path directory, String options, String query) {
        peer.sql(
                "INSERT OVERWRITE DIRECTORY "
                        + literal(directory)
                        + " USING parquet "
                        + options
                        + " "
                        + query);
    }

    /** Gives the peer that has Iceberg's runtime a catalog {@code lake}, which caches no table. */
    public static void addIcebergCatalog(Peer peer, Map<String, String> options) {
        peer.sql("SET spark.sql.catalog.lake = org.apache.iceberg.spark.SparkCatalog");
        peer.sql("SET `spark.sql.catalog.lake.cache-enabled` = false");
        options.forEach(
                (key, value) -> peer.sql("SET `spark.sql.catalog.lake." + key + "` = " + value));
    }

    @Override
    public String name() {
        return "Spark";
    }

    @Override
    public String peer() {
        return Peer.SPARK;
    }

    @Override
    public void ingest(Peer peer, Path json, Path directory) {
        write(peer, directory, "", records(peer, json));
    }

    /** Merges the files of one directory into one file of another. */
    public void compact(Peer peer, Path from, Path to) {
        write(peer, to, "", "SELECT /*+ COALESCE(1) */ v FROM " + table(peer, from));
    }

    /** The query that reads JSON lines. */
    public String records(Peer peer, Path json) {
        if (singleVariantColumn) {
            view(peer, "records USING json", json, ", singleVariantColumn 'v'");
            return "SELECT v FROM records";
        }
        view(peer, "lines USING text", json, "");
        return "SELECT parse_json(value) AS v FROM lines";
    }

    @Override
    public String table(Peer peer, Path directory) {
        view(peer, "lake (v VARIANT) USING parquet", directory, ", recursiveFileLookup true");
        return "lake";
    }

    private static void view(Peer peer, String definition, Path path, String options) {
        peer.sql(
                "CREATE OR REPLACE TEMPORARY VIEW "
                        + definition
                        + " OPTIONS (path "
                        + literal(path)
                        + options
                        + ")");
    }

    @Override
    public String get(String path, String type) {
        return "variant_get(v, \"" + path + "\", " + literal(type) + ")";
    }

    @Override
    public String elements(String table, String path, String fields) {
        return "SELECT inline(" + get(path, "ARRAY<STRUCT<" + fields + ">>") + ") FROM " + table;
    }

    /** The type names only the two leaves that matter. */
    @Override
    public String attribute(String key) {
        String type = "ARRAY<STRUCT<key STRING, value STRUCT<stringValue STRING>>>";
        return "get(filter(%s, a -> a.key = %s), 0).value.stringValue"
                .formatted(get("$.attributes", type), literal(key));
    }

    @Override
    public String json() {
        return "to_json(v)";
    }
}
