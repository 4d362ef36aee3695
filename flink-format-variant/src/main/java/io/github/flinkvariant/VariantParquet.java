package io.github.flinkvariant;

import io.github.flinkvariant.table.parquet.ParquetWriterFactory;
import java.util.List;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;

/**
 * Builds the {@code variant-parquet} format for the DataStream API.
 *
 * <pre>{@code
 * FileSink.forBulkFormat(path, VariantParquet.forVariant().writerFactory())
 *         .withOutputFileConfig(OutputFileConfig.builder().withPartSuffix(".parquet").build())
 *         .build();
 * }</pre>
 */
public final class VariantParquet {
    private final RowType rowType;
    private final Configuration options = new Configuration();

    private VariantParquet(RowType rowType) {
        this.rowType = rowType;
    }

    /** For rows with one VARIANT column, named {@code v}. */
    public static VariantParquet forVariant() {
        return forRowType(new RowType(List.of(new RowType.RowField("v", new VariantType()))));
    }

    public static VariantParquet forRowType(RowType rowType) {
        return new VariantParquet(rowType);
    }

    /** Sets one of the {@code VariantParquetOptions}. */
    public <T> VariantParquet option(ConfigOption<T> option, T value) {
        options.set(option, value);
        return this;
    }

    /** Sets an option by its key without the format's prefix, such as {@code compression}. */
    public VariantParquet option(String key, String value) {
        options.setString(key, value);
        return this;
    }

    /** For {@code FileSink.forBulkFormat}. */
    public BulkWriter.Factory<RowData> writerFactory() {
        return ParquetWriterFactory.of(rowType, options);
    }
}
