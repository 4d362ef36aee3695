package io.github.flinkvariant.e2e.harness;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A library's Parquet reader and shredding writer. */
public interface VariantFiles {
    /** The values of the column {@code v}, encoded by the library; null for SQL NULL. */
    List<@Nullable Encoded> read(String parquetFile) throws Exception;

    /** Reads a file and writes its values to another, shredded in the library's own way. */
    void reshred(String parquetFile, String copy) throws Exception;

    /** The two byte arrays of a Variant. */
    record Encoded(byte[] metadata, byte[] value) implements Serializable {}
}
