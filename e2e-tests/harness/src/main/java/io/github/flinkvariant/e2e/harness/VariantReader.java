package io.github.flinkvariant.e2e.harness;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A library's Parquet reader. */
public interface VariantReader {
    /** The values of the column {@code v}, encoded by the library; null for SQL NULL. */
    List<@Nullable Encoded> read(String parquetFile) throws Exception;

    /** The two byte arrays of a Variant. */
    record Encoded(byte[] metadata, byte[] value) implements Serializable {}
}
