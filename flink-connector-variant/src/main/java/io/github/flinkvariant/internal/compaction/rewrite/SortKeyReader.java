package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.cast.VariantAppender;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sort keys of a file's rows. A key in a Variant that is being shredded anew comes from
 * the rebuilt value. Any other goes through its SQL type, which orders it by meaning, not by bytes.
 */
final class SortKeyReader {
    private static final int NANO_DIGITS_OF_MILLI = 6;

    private final List<Function<RowData, @Nullable VariantValue>> keys = new ArrayList<>();
    private final ByteBuilder encoded = new ByteBuilder();
    private final ParquetRowReader rows;

    /** The current row's rebuilt Variants, by the sink's number for their column. */
    private final @Nullable VariantValue[] rebuilt;

    /** The schema says which column is the first VARIANT. The file stays the caller's to close. */
    SortKeyReader(List<SortField> fields, SchemaNode schema, ParquetFile file) {
        List<SchemaNode> columns = NamedColumn.of(schema).stream().map(NamedColumn::node).toList();
        this.rebuilt = new VariantValue[columns.size()];
        Map<String, LogicalType> types = new LinkedHashMap<>();
        Map<String, List<VariantPath>> paths = new HashMap<>();
        for (SortField field : fields) {
            String name = field.columnIn(schema);
            SchemaNode column = name == null ? null : file.schema().child(name);
            if (column == null) {
                keys.add(row -> null);
                continue;
            }
            SchemaNode output = schema.child(column.name());
            if (output != null && output.isVariantWithoutFields() && !output.isRepeated()) {
                int number = columns.indexOf(output);
                keys.add(
                        row -> {
                            VariantValue variant = rebuilt[number];
                            return variant == null ? null : field.path().find(variant);
                        });
                continue;
            }
            LogicalType type = types.computeIfAbsent(column.name(), key -> FileTypes.of(column));
            if (type.is(LogicalTypeRoot.VARIANT)) {
                paths.computeIfAbsent(column.name(), key -> new ArrayList<>()).add(field.path());
            }
            keys.add(keyOf(field, type, List.copyOf(types.keySet()).indexOf(column.name())));
        }
        RowType rowType =
                RowType.of(
                        types.values().toArray(LogicalType[]::new),
                        types.keySet().toArray(String[]::new));
        this.rows =
                new ParquetRowReader(
                        file, new ReadPlan(rowType, paths, RowSelector.ALL), FileSplit.WHOLE);
    }

    /** Takes a Variant of the row whose keys are read next. */
    void offer(int column, VariantValue variant) {
        rebuilt[column] = variant;
    }

    /** The keys of the next row, which must exist. */
    RowKeys read() throws IOException {
        RowKeys found = RowKeys.of(Objects.requireNonNull(rows.read()), keys, encoded);
        Arrays.fill(rebuilt, null);
        return found;
    }

    /** Finds a sort field in rows that have its column at {@code index}. */
    static Function<RowData, @Nullable VariantValue> keyOf(
            SortField field, LogicalType type, int index) {
        Function<RowData, VariantValue> value = valueOf(type, index);
        return row -> row.isNullAt(index) ? null : field.path().find(value.apply(row));
    }

    private static Function<RowData, VariantValue> valueOf(LogicalType type, int index) {
        if (type.is(LogicalTypeRoot.VARIANT)) {
            return row -> FlinkVariants.unwrap(row.getVariant(index)).root();
        }
        RowData.FieldGetter getter = RowData.createFieldGetter(type, index);
        VariantAppender appender = VariantAppender.of(type);
        VariantBuilder builder = new VariantBuilder();
        return row -> {
            Object value = getter.getFieldOrNull(row);
            if (value instanceof TimestampData time) {
                // A Variant's nanoseconds end in the year 2262, and an INT96 does not.
                BigDecimal fraction =
                        BigDecimal.valueOf(time.getNanoOfMillisecond(), NANO_DIGITS_OF_MILLI);
                builder.appendDecimal(BigDecimal.valueOf(time.getMillisecond()).add(fraction));
            } else {
                appender.append(value, builder);
            }
            return builder.build().root();
        };
    }
}
