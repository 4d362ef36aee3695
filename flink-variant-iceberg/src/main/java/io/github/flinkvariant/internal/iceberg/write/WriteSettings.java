package io.github.flinkvariant.internal.iceberg.write;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.parquet.write.WriterSettings;
import io.github.flinkvariant.internal.table.parquet.WriterOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.flink.FlinkWriteConf;
import org.apache.iceberg.flink.FlinkWriteOptions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a table's files are written. It is made and checked while a job is planned.
 *
 * @param rowType the type of the rows that are written, which has the schema's fields in order
 * @param memory see {@link WriterOptions#memory}
 * @param maxBoundedPaths how many paths of a Variant may get bounds in the manifest
 */
public record WriteSettings(
        Schema schema,
        RowType rowType,
        WriterSettings parquet,
        long memory,
        long targetFileSize,
        MetricsConfig metrics,
        int maxBoundedPaths)
        implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(WriteSettings.class);

    /** For rows of the table's own types. */
    public static WriteSettings of(Table table, Map<String, String> options) {
        return of(table, FlinkTypes.of(table.schema()), options);
    }

    /**
     * Throws a {@code ValidationException} for a table that cannot be written.
     *
     * @param options what overrides the table's properties, and Iceberg's write options for Flink
     */
    public static WriteSettings of(Table table, RowType rowType, Map<String, String> options) {
        FlinkWriteConf conf = new FlinkWriteConf(table, options, new Configuration());
        refuseUnsupported(table, conf);
        checkColumns(table, rowType);
        Map<String, String> properties = new HashMap<>(table.properties());
        properties.putAll(options);
        // Readers go by the table's property, so a job cannot override it.
        properties.compute(
                WriteOptions.SHRED_VARIANTS, (key, value) -> table.properties().get(key));
        properties.compute(
                TableProperties.PARQUET_COMPRESSION,
                (key, value) ->
                        options.getOrDefault(FlinkWriteOptions.COMPRESSION_CODEC.key(), value));
        properties.compute(
                TableProperties.PARQUET_COMPRESSION_LEVEL,
                (key, value) ->
                        options.getOrDefault(FlinkWriteOptions.COMPRESSION_LEVEL.key(), value));
        Schema schema = table.schema();
        if (!properties.containsKey(WriteOptions.SHRED_VARIANTS)
                && TypeUtil.find(schema, Type::isVariantType) != null) {
            LOG.warn(
                    "The files of {} are written unshredded, so queries must read whole values. Set"
                            + " the table's '{}' to 'true' to shred them, or to 'false' to end this warning.",
                    table.name(),
                    WriteOptions.SHRED_VARIANTS);
        }
        Configuration parquet = WriteOptions.of(schema, properties);
        return new WriteSettings(
                schema,
                rowType,
                WriterOptions.settings(
                        ParquetFileWriters.parquetSchema(schema),
                        parquet,
                        conf.targetDataFileSize()),
                WriterOptions.memory(parquet),
                conf.targetDataFileSize(),
                MetricsConfig.forTable(table),
                PropertyUtil.propertyAsInt(
                        properties,
                        TableProperties.METRICS_MAX_INFERRED_COLUMN_DEFAULTS,
                        TableProperties.METRICS_MAX_INFERRED_COLUMN_DEFAULTS_DEFAULT));
    }

    /** For rows that end with a {@code _row_id} and a {@code _last_updated_sequence_number}. */
    public WriteSettings withRowLineage() {
        Schema joined = MetadataColumns.schemaWithRowLineage(schema);
        List<RowType.RowField> fields = new ArrayList<>(rowType.getFields());
        FlinkTypes.of(joined).getFields().stream().skip(fields.size()).forEach(fields::add);
        return with(joined, fields);
    }

    /** For rows of just some top-level columns, in the table's order. */
    public WriteSettings select(Set<Integer> fieldIds) {
        Schema selected = TypeUtil.select(schema, fieldIds);
        List<RowType.RowField> fields =
                rowType.getFields().stream()
                        .filter(field -> selected.asStruct().field(field.getName()) != null)
                        .toList();
        return with(selected, fields);
    }

    /** For rows of just the primary key. */
    public WriteSettings keys() {
        return select(schema.identifierFieldIds());
    }

    private WriteSettings with(Schema columns, List<RowType.RowField> fields) {
        return new WriteSettings(
                columns,
                new RowType(false, fields),
                parquet,
                memory,
                targetFileSize,
                metrics,
                maxBoundedPaths);
    }

    /** The rows of a compiled plan, or of the command line, may be made for other columns. */
    private static void checkColumns(Table table, RowType rowType) {
        List<String> stored = FlinkTypes.describe(FlinkTypes.of(table.schema()));
        List<String> written = FlinkTypes.describe(rowType);
        if (!stored.equals(written)) {
            throw new ValidationException(
                    "%s has the columns %s, but the rows to write have %s"
                            .formatted(
                                    table.name(),
                                    Excerpts.escape(String.join(", ", stored)),
                                    Excerpts.escape(String.join(", ", written))));
        }
    }

    private static void refuseUnsupported(Table table, FlinkWriteConf conf) {
        if (table instanceof BaseMetadataTable) {
            throw new ValidationException("Cannot write to the metadata table " + table.name());
        }
        if (conf.dataFileFormat() != FileFormat.PARQUET) {
            throw new ValidationException(
                    String.format(
                            "Cannot write %s files to %s. Set '%s' to 'parquet'.",
                            conf.dataFileFormat(),
                            table.name(),
                            TableProperties.DEFAULT_FILE_FORMAT));
        }
        if (table.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
            throw new ValidationException(
                    "Cannot write to " + table.name() + ", as it is encrypted");
        }
    }
}
