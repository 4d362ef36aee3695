package io.github.flinkvariant.internal.table.records;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantException.Reason;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.table.records.RecordColumns.Column;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;

/** Turns a parsed record into a row. It is not thread-safe. */
public final class RowMapper {
    private final int arity;
    private final List<ColumnMapper> converted = new ArrayList<>();

    /** The columns that take the record as it is. */
    private final List<Column> whole = new ArrayList<>();

    private final boolean acceptsAnyRecord;

    /** The types of record in which some column can find a value. */
    private final Set<VariantType> acceptedTypes = EnumSet.noneOf(VariantType.class);

    /** Rows have {@code arity} fields, of which the first are the columns. */
    public RowMapper(RecordColumns columns, List<VariantPath> paths, ZoneId zone, int arity) {
        this.arity = arity;
        for (int i = 0; i < paths.size(); i++) {
            Column column = columns.data().get(i);
            if (column.isVariant() && paths.get(i).equals(VariantPath.ROOT)) {
                whole.add(column);
            } else {
                converted.add(new ColumnMapper(column, paths.get(i), zone));
            }
            List<PathStep> steps = paths.get(i).steps();
            if (!steps.isEmpty()) {
                boolean byKey = steps.get(0) instanceof PathStep.Key;
                acceptedTypes.add(byKey ? VariantType.OBJECT : VariantType.ARRAY);
                if (steps.get(0) instanceof PathStep.Selection) {
                    acceptedTypes.add(VariantType.OBJECT);
                }
            }
        }
        this.acceptsAnyRecord = paths.isEmpty() || paths.contains(VariantPath.ROOT);
    }

    /** Throws a {@link VariantException} if the record does not fit the columns. */
    public GenericRowData toRow(EncodedVariant record) {
        GenericRowData row = new GenericRowData(arity);
        for (int i = 0; i < whole.size(); i++) {
            row.setField(whole.get(i).index(), FlinkVariants.wrap(record));
        }
        if (!converted.isEmpty()) {
            convert(record.root(), row);
        }
        return row;
    }

    private void convert(VariantValue root, GenericRowData row) {
        // Such a record would become a row of NULLs, and so be lost without a word.
        if (!acceptsAnyRecord && !acceptedTypes.contains(root.type())) {
            boolean wantsObject = acceptedTypes.contains(VariantType.OBJECT);
            throw new VariantException(
                    Reason.MISMATCH,
                    "The columns need the record to be an " + (wantsObject ? "object" : "array"));
        }
        VariantObject object = root.type() == VariantType.OBJECT ? root.asObject() : null;
        for (ColumnMapper column : converted) {
            row.setField(column.index(), column.valueIn(root, object));
        }
    }
}
