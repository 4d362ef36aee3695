package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.connector.table.TableDefinition;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.table.FormatOptions;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.VariantType;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet lake, each as an object or with one column's JSON parsed. */
final class LakeSource implements RowSource {
    private final String createTable;
    private final List<String> partitionKeys;
    private final @Nullable String jsonColumn;
    private final RowType rowType;
    private final LakeRows conversion;

    LakeSource(Lake lake, @Nullable String jsonColumn, Configuration configuration)
            throws IOException {
        this.createTable =
                new TableDefinition(lake, FileFormat.PARQUET, Map.of()).createTable("lake");
        this.partitionKeys = lake.partitionKeys();
        this.jsonColumn = jsonColumn;
        List<RowType.RowField> columns = new ArrayList<>();
        for (RowType.RowField column : lake.columns().getFields()) {
            if (!partitionKeys.contains(column.getName())) {
                columns.add(new RowType.RowField(column.getName(), column.getType().copy(true)));
            }
        }
        RowType stored = new RowType(List.copyOf(columns));
        partitionKeys.forEach(
                key -> columns.add(new RowType.RowField(key, VarCharType.STRING_TYPE)));
        Configuration json = FileFormat.JSON.optionsIn(configuration);
        FormatOptions.validate(VariantJsonOptions.IDENTIFIER, json, LakeRows.OPTIONS, List.of());
        this.conversion =
                new LakeRows(
                        new RowType(columns),
                        stored.getFieldCount(),
                        indexOf(jsonColumn, stored),
                        json);
        List<RowType.RowField> kept =
                new ArrayList<>(List.of(new RowType.RowField("v", new VariantType())));
        for (int column : conversion.keptColumns()) {
            if (columns.get(column).getName().equals("v")) {
                throw new CommandException(
                        "The input's column v would stay a column, but the VARIANT needs that name.");
            }
            kept.add(columns.get(column));
        }
        this.rowType = new RowType(false, kept);
    }

    @Override
    public RowType rowType() {
        return rowType;
    }

    @Override
    public List<String> partitionKeys() {
        return partitionKeys;
    }

    @Override
    public String fingerprint() {
        return FileFormat.PARQUET + " " + Objects.toString(jsonColumn, "");
    }

    @Override
    public DataStream<RowData> read(
            StreamExecutionEnvironment environment, Input input, Path scratch) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
        tables.executeSql(createTable);
        Table lake = tables.from("lake");
        DataStream<RowData> rows =
                tables.toDataStream(
                        lake, lake.getResolvedSchema().toSourceRowDataType().toInternal());
        return rows.flatMap(conversion, InternalTypeInfo.of(rowType));
    }

    private static int indexOf(@Nullable String jsonColumn, RowType stored) {
        if (jsonColumn == null) {
            return -1;
        }
        int index = stored.getFieldIndex(jsonColumn);
        if (index < 0
                || !stored.getTypeAt(index)
                        .isAnyOf(
                                LogicalTypeFamily.CHARACTER_STRING,
                                LogicalTypeFamily.BINARY_STRING)) {
            throw new CommandException(
                    "--json-column must name a column of strings or bytes, which %s is not. The input has %s."
                            .formatted(
                                    Excerpts.quote(jsonColumn),
                                    Excerpts.quote(String.join(", ", stored.getFieldNames()))));
        }
        return index;
    }
}
