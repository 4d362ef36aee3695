package io.github.flinkvariant.internal.iceberg.read;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row those of Iceberg's metadata columns that depend on its place in a file: its position,
 * and the lineage that it inherits where the file stores none.
 *
 * @param position the index of that column in the row, or -1, as are the next two
 */
record MetadataFields(
        List<RowData.FieldGetter> getters,
        int position,
        int rowId,
        int lastUpdated,
        ContentFile<?> file) {
    /** Null if the row has none of these columns. */
    static @Nullable MetadataFields of(RowType type, Schema schema, ContentFile<?> file) {
        int position = indexOf(MetadataColumns.ROW_POSITION, type, schema);
        int rowId = indexOf(MetadataColumns.ROW_ID, type, schema);
        int lastUpdated = indexOf(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER, type, schema);
        if (position < 0 && rowId < 0 && lastUpdated < 0) {
            return null;
        }
        List<RowData.FieldGetter> getters =
                IntStream.range(0, type.getFieldCount())
                        .mapToObj(i -> RowData.createFieldGetter(type.getTypeAt(i), i))
                        .toList();
        return new MetadataFields(getters, position, rowId, lastUpdated, file);
    }

    RowData complete(RowData stored, long at) {
        GenericRowData row = new GenericRowData(getters.size());
        for (int i = 0; i < getters.size(); i++) {
            row.setField(i, getters.get(i).getFieldOrNull(stored));
        }
        if (position >= 0) {
            row.setField(position, at);
        }
        // A file from before format version 3 has no lineage to hand down.
        Long firstRowId = file.firstRowId();
        if (firstRowId != null && rowId >= 0 && row.isNullAt(rowId)) {
            row.setField(rowId, firstRowId + at);
        }
        if (firstRowId != null && lastUpdated >= 0 && row.isNullAt(lastUpdated)) {
            row.setField(lastUpdated, file.dataSequenceNumber());
        }
        return row;
    }

    private static int indexOf(Types.NestedField column, RowType type, Schema schema) {
        return schema.findField(column.fieldId()) == null ? -1 : type.getFieldIndex(column.name());
    }
}
