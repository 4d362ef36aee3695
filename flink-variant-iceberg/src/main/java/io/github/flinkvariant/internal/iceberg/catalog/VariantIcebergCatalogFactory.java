package io.github.flinkvariant.internal.iceberg.catalog;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.DynamicTableFactory.Context;

/** {@code CREATE CATALOG ... WITH ('type' = 'variant-iceberg')}. It loads without Iceberg's jar. */
public final class VariantIcebergCatalogFactory implements CatalogFactory {
    @Override
    public String factoryIdentifier() {
        return VariantIcebergOptions.IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(
                VariantIcebergOptions.WAREHOUSE,
                VariantIcebergOptions.CATALOG_TYPE,
                VariantIcebergOptions.CATALOG_NAME);
    }

    @Override
    public Catalog createCatalog(Context context) {
        try {
            Class.forName("org.apache.iceberg.flink.FlinkCatalog");
        } catch (ClassNotFoundException e) {
            throw new ValidationException(
                    factoryIdentifier()
                            + " needs the jar of org.apache.iceberg:iceberg-flink-runtime-2.1 on the class path");
        }
        return VariantIcebergCatalog.of(
                context.getName(), context.getOptions(), context.getConfiguration());
    }
}
