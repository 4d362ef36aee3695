package io.github.flinkvariant.internal.iceberg.catalog;

import static io.github.flinkvariant.iceberg.VariantIcebergOptions.PARTITIONING;

import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.iceberg.schema.PartitionSpecs;
import io.github.flinkvariant.internal.iceberg.write.WriteOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.flink.FlinkReadOptions;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Creates an Iceberg table from Flink's definition, and describes one in Flink's terms. */
final class TableDefinitions {
    private static final String LOCATION = "location";

    /** The first with the type VARIANT. */
    private static final int FORMAT_VERSION = 3;

    private TableDefinitions() {}

    static void create(Catalog catalog, TableIdentifier name, ResolvedCatalogTable definition) {
        ResolvedSchema columns = definition.getResolvedSchema();
        if (definition.getOptions().containsKey(FactoryUtil.CONNECTOR.key())) {
            throw new ValidationException(
                    "An Iceberg catalog holds only Iceberg tables. Remove 'connector', or use CREATE TEMPORARY TABLE.");
        }
        if (!columns.getColumns().stream().allMatch(Column::isPhysical)
                || !columns.getWatermarkSpecs().isEmpty()) {
            throw new ValidationException(
                    "An Iceberg table cannot have computed columns, metadata columns or a watermark");
        }
        if (definition.getDistribution().isPresent()) {
            throw new ValidationException(
                    "For DISTRIBUTED BY, set 'partitioning' = 'bucket(n, column)'");
        }
        Schema schema = FlinkSchemaUtil.convert(columns);
        Map<String, String> properties = new HashMap<>(definition.getOptions());
        String location = properties.remove(LOCATION);
        PartitionSpec spec =
                spec(schema, definition.getPartitionKeys(), properties.remove(PARTITIONING.key()));
        properties.putIfAbsent(TableProperties.FORMAT_VERSION, String.valueOf(FORMAT_VERSION));
        properties.putIfAbsent(WriteOptions.SHRED_VARIANTS, "true");
        if (holdsShredded(FlinkTypes.of(schema), properties)) {
            properties.putIfAbsent(TableProperties.PARQUET_VECTORIZATION_ENABLED, "false");
        }
        if (!definition.getComment().isEmpty()) {
            properties.put(TableProperties.COMMENT, definition.getComment());
        }
        WriteOptions.validate(schema, properties);
        catalog.createTable(name, schema, spec, location, properties);
    }

    /**
     * Whether a table needs Iceberg's vectorized reader switched off. In Spark, that reader fails
     * on a shredded file if a query leaves the VARIANT out.
     */
    static boolean holdsShredded(LogicalType columns, Map<String, String> properties) {
        return WriteOptions.shreds(properties)
                && LogicalTypeChecks.hasNested(columns, type -> type.is(LogicalTypeRoot.VARIANT));
    }

    static CatalogTable describe(Table table) {
        Map<String, String> options = new HashMap<>(table.properties());
        String comment = options.remove(TableProperties.COMMENT);
        List<String> keys = partitionKeys(table);
        if (keys.isEmpty() && table.spec().isPartitioned()) {
            options.put(PARTITIONING.key(), PartitionSpecs.format(table.spec()));
        }
        return CatalogTable.newBuilder()
                .schema(columns(table.schema()))
                .partitionKeys(keys)
                .comment(comment)
                .options(options)
                .build();
    }

    /** The table with its current columns, and the rows that it had at a time. */
    static CatalogTable asOf(CatalogTable table, long timestamp) {
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.put(FlinkReadOptions.AS_OF_TIMESTAMP.key(), Long.toString(timestamp));
        return CatalogTable.newBuilder()
                .schema(table.getUnresolvedSchema())
                .partitionKeys(table.getPartitionKeys())
                .comment(table.getComment())
                .options(options)
                .snapshot(timestamp)
                .build();
    }

    private static org.apache.flink.table.api.Schema columns(Schema schema) {
        var columns = org.apache.flink.table.api.Schema.newBuilder();
        for (RowType.RowField field : FlinkTypes.of(schema).getFields()) {
            columns.column(field.getName(), DataTypes.of(field.getType()));
            field.getDescription().ifPresent(columns::withComment);
        }
        List<String> key =
                schema.columns().stream()
                        .filter(field -> schema.identifierFieldIds().contains(field.fieldId()))
                        .map(Types.NestedField::name)
                        .toList();
        if (!key.isEmpty() && key.size() == schema.identifierFieldIds().size()) {
            columns.primaryKey(key);
        }
        return columns.build();
    }

    private static PartitionSpec spec(
            Schema schema, List<String> keys, @Nullable String partitioning) {
        if (partitioning == null) {
            PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
            keys.forEach(spec::identity);
            return spec.build();
        }
        if (!keys.isEmpty()) {
            throw new ValidationException(
                    "Use either PARTITIONED BY or 'partitioning', which also takes plain columns");
        }
        return PartitionSpecs.parse(partitioning, schema);
    }

    /** The columns of {@code PARTITIONED BY}, if that can express the whole spec. */
    static List<String> partitionKeys(Table table) {
        List<PartitionField> fields = table.spec().fields();
        return fields.stream()
                        .allMatch(
                                field ->
                                        field.transform().isIdentity()
                                                && table.schema().asStruct().field(field.sourceId())
                                                        != null)
                ? fields.stream()
                        .map(field -> table.schema().findColumnName(field.sourceId()))
                        .toList()
                : List.of();
    }
}
