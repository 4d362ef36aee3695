package io.github.flinkvariant.internal.iceberg.catalog;

import static io.github.flinkvariant.iceberg.VariantIcebergOptions.PARTITIONING;

import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.iceberg.schema.PartitionSpecs;
import io.github.flinkvariant.internal.iceberg.write.WriteOptions;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * One {@code ALTER TABLE}, checked, and parted into a new partitioning and what Iceberg handles.
 */
final class Alteration {
    private static final String COLUMN_OPTIONS = VariantParquetOptions.IDENTIFIER + ".fields.";

    private final Table table;
    private final List<TableChange> others = new ArrayList<>();
    private @Nullable PartitionSpec spec;

    Alteration(Table table, ResolvedCatalogTable altered, List<TableChange> changes) {
        this.table = table;
        boolean changesOptions = false;
        for (TableChange change : changes) {
            if (change instanceof TableChange.SetOption set
                    && set.getKey().equals(PARTITIONING.key())) {
                spec = PartitionSpecs.parse(set.getValue(), table.schema());
            } else if (change instanceof TableChange.ResetOption reset
                    && reset.getKey().equals(PARTITIONING.key())) {
                spec = PartitionSpec.unpartitioned();
            } else {
                others.add(change);
                changesOptions |=
                        change instanceof TableChange.SetOption
                                || change instanceof TableChange.ResetOption;
            }
            if (change instanceof TableChange.ModifyColumnName rename) {
                moveOptions(rename.getOldColumnName(), rename.getNewColumnName());
            } else if (change instanceof TableChange.DropColumn drop) {
                moveOptions(drop.getColumnName(), null);
            }
        }
        LogicalType columns = altered.getResolvedSchema().toPhysicalRowDataType().getLogicalType();
        if (TableDefinitions.holdsShredded(columns, altered.getOptions())
                && !TableDefinitions.holdsShredded(
                        FlinkTypes.of(table.schema()), table.properties())
                && !altered.getOptions()
                        .containsKey(TableProperties.PARQUET_VECTORIZATION_ENABLED)) {
            others.add(TableChange.set(TableProperties.PARQUET_VECTORIZATION_ENABLED, "false"));
        }
        if (changesOptions) {
            WriteOptions.validate(table.schema(), altered.getOptions());
            refuseToHideShredding(altered.getOptions());
        }
    }

    List<TableChange> others() {
        return others;
    }

    void repartition() {
        if (spec != null) {
            table.refresh();
            PartitionSpecs.update(table, spec);
        }
    }

    /** Options that name a column follow it, or go with it. */
    private void moveOptions(String column, @Nullable String newName) {
        String prefix = COLUMN_OPTIONS + column + ".";
        PropertyUtil.propertiesWithPrefix(table.properties(), prefix)
                .forEach(
                        (option, value) -> {
                            others.add(TableChange.reset(prefix + option));
                            if (newName != null) {
                                others.add(
                                        TableChange.set(
                                                COLUMN_OPTIONS + newName + "." + option, value));
                            }
                        });
    }

    private void refuseToHideShredding(Map<String, String> options) {
        if (WriteOptions.shreds(table.properties())
                && !WriteOptions.shreds(options)
                && table.currentSnapshot() != null) {
            throw new ValidationException(
                    String.format(
                            "Other engines need '%s' to read the shredded files that %s may hold. To shred no further files, set 'variant-parquet.shredding.infer' to 'false'.",
                            WriteOptions.SHRED_VARIANTS, table.name()));
        }
    }
}
