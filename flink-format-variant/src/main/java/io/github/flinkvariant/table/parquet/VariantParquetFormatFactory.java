package io.github.flinkvariant.table.parquet;

import io.github.flinkvariant.parquet.write.ColumnNames;
import io.github.flinkvariant.table.FormatOptions;
import java.util.Set;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.logical.RowType;

/** The {@code variant-parquet} format of the filesystem connector. */
public final class VariantParquetFormatFactory implements BulkWriterFormatFactory {
    @Override
    public EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
            DynamicTableFactory.Context context, ReadableConfig options) {
        validate(context, options);
        return new ParquetEncodingFormat(context, options);
    }

    @Override
    public String factoryIdentifier() {
        return VariantParquetOptions.IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.copyOf(VariantParquetOptions.ALL);
    }

    private void validate(DynamicTableFactory.Context context, ReadableConfig options) {
        RowType rowType = (RowType) context.getPhysicalRowDataType().getLogicalType();
        Set<String> columns = ColumnNames.leaves(rowType, type -> true);
        FormatOptions.validate(factoryIdentifier(), options, optionalOptions(), columns);
    }
}
