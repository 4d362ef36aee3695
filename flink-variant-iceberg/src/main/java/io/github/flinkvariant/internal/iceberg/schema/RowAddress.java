package io.github.flinkvariant.internal.iceberg.schema;

import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** The metadata columns by which a scan tells a {@code DELETE} or an {@code UPDATE} its rows. */
public final class RowAddress {
    /** The indexes of the columns, counted from the first of them. */
    public static final int FILE = 0;

    public static final int POSITION = 1;
    public static final int ROW_ID = 2;

    private static final Schema SCHEMA =
            new Schema(
                    MetadataColumns.FILE_PATH.asOptional(),
                    MetadataColumns.ROW_POSITION.asOptional(),
                    MetadataColumns.ROW_ID);

    private RowAddress() {}

    public static List<Column> columns() {
        return FlinkTypes.of(SCHEMA).getFields().stream()
                .<Column>map(
                        field ->
                                Column.metadata(
                                        field.getName(), DataTypes.of(field.getType()), null, true))
                .toList();
    }

    /** Throws a {@code ValidationException} if the table has a column of one of their names. */
    public static Schema addTo(Schema schema) {
        for (Types.NestedField column : SCHEMA.columns()) {
            if (schema.asStruct().field(column.name()) != null) {
                throw new ValidationException(
                        "Iceberg keeps the name "
                                + column.name()
                                + " for itself. Rename that column.");
            }
        }
        return TypeUtil.join(schema, SCHEMA);
    }

    /** Whether a scan of a table gives the address of each row. */
    public static boolean isIn(RowType scanned, Schema table) {
        String name = MetadataColumns.ROW_POSITION.name();
        return scanned.getFieldIndex(name) >= 0 && table.asStruct().field(name) == null;
    }
}
