package io.github.flinkvariant.e2e.interop;

import static io.github.flinkvariant.e2e.harness.Sql.literal;

import io.github.flinkvariant.e2e.engines.DataFiles;
import io.github.flinkvariant.e2e.engines.DuckDb;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.VariantFiles;
import io.github.flinkvariant.encoding.EncodedVariant;
import java.nio.file.Path;
import java.util.List;

/**
 * The other implementations of shredded Parquet. SQL cannot show every type of value exactly, so a
 * SQL engine shows what it read by writing it unshredded.
 */
enum OtherEngine {
    SPARK,
    DUCKDB,
    ICEBERG,
    PARQUET_JAVA;

    List<EncodedVariant> read(Path file) throws Exception {
        return switch (this) {
            case SPARK, DUCKDB -> OurFiles.read(copy(file, false));
            case PARQUET_JAVA -> ParquetJava.read(file);
            case ICEBERG ->
                    Peer.shared(Peer.ICEBERG)
                            .service(VariantFiles.class)
                            .read(file.toString())
                            .stream()
                            .map(
                                    read ->
                                            read == null
                                                    ? null
                                                    : new EncodedVariant(
                                                            read.metadata(), read.value()))
                            .toList();
        };
    }

    /** Has this engine read a file and write it again, shredded in its own way. */
    Path reshred(Path file) throws Exception {
        return copy(file, true);
    }

    private Path copy(Path file, boolean shredded) throws Exception {
        Path copy = Path.of(file + "-" + this + "-" + shredded);
        switch (this) {
            case SPARK -> {
                Peer spark = Peer.shared(Peer.SPARK);
                spark.sql("SET spark.sql.variant.writeShredding.enabled = " + shredded);
                try {
                    Spark.write(spark, copy, "", "SELECT v FROM parquet.`" + file + "`");
                } finally {
                    spark.sql("SET spark.sql.variant.writeShredding.enabled = true");
                }
                return DataFiles.under(copy).get(0);
            }
            case DUCKDB ->
                    DuckDb.copy(
                            Peer.shared(Peer.DUCKDB),
                            "FROM read_parquet(" + literal(file) + ")",
                            copy,
                            shredded ? "COMPRESSION zstd" : "SHREDDING {'v': 'NULL'}");
            case ICEBERG ->
                    Peer.shared(Peer.ICEBERG)
                            .service(VariantFiles.class)
                            .reshred(file.toString(), copy.toString());
            // It infers no schema of its own.
            case PARQUET_JAVA ->
                    ParquetJava.write(
                            copy,
                            ParquetJava.footer(file).getFileMetaData().getSchema(),
                            read(file));
        }
        return copy;
    }
}
