package io.github.flinkvariant.internal.iceberg.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.utils.LogicalTypeDuplicator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.types.Type;

/** The Flink types of a table's columns. */
public final class FlinkTypes {
    private static final int TIME_PRECISION = 3;

    private FlinkTypes() {}

    /** As Iceberg maps them, except that a TIME keeps the milliseconds that Flink can hold. */
    public static RowType of(Schema schema) {
        return (RowType)
                FlinkSchemaUtil.convert(schema)
                        .accept(
                                new LogicalTypeDuplicator() {
                                    @Override
                                    public LogicalType visit(TimeType time) {
                                        return new TimeType(time.isNullable(), TIME_PRECISION);
                                    }
                                });
    }

    public static ResolvedSchema resolved(RowType rowType) {
        return ResolvedSchema.physical(
                rowType.getFieldNames(),
                rowType.getChildren().stream().map(DataTypes::of).toList());
    }

    /** The name and the type in Iceberg of each column, and of each part of a nested one. */
    public static List<String> describe(RowType rowType) {
        Schema schema = FlinkSchemaUtil.convert(resolved(rowType));
        List<String> fields = new ArrayList<>();
        new TreeMap<>(schema.idToName())
                .forEach(
                        (id, name) -> {
                            Type type = schema.findType(id);
                            fields.add(type.isNestedType() ? name : name + " " + type);
                        });
        return fields;
    }
}
