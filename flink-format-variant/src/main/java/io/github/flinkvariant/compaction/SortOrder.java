package io.github.flinkvariant.compaction;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.cast.VariantAppender;
import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys that order an output file. */
final class SortOrder {
    private static final Logger LOG = LoggerFactory.getLogger(SortOrder.class);

    /** Up to the next semicolon that is not within a path's quoted key. */
    private static final Pattern ITEM = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^;])+");

    private final List<Item> items;

    /** A path in a column. With no column, it is the first VARIANT column. */
    private record Item(String text, @Nullable String column, VariantPath path) {}

    private SortOrder(List<Item> items) {
        this.items = items;
    }

    /** Parses keys such as {@code $.user.id}, {@code region} or {@code payload:$.time}. */
    static SortOrder parse(String text) {
        List<Item> items = new ArrayList<>();
        Matcher matcher = ITEM.matcher(text);
        while (matcher.find()) {
            String item = matcher.group().strip();
            if (!item.isEmpty()) {
                items.add(parseItem(item));
            }
        }
        return new SortOrder(items);
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    /** How to get a row's keys. A column that these files lack is NULL, so it orders nothing. */
    Function<RowData, SortKey[]> keysOf(RowType rowType) {
        List<Function<RowData, SortKey>> keys = new ArrayList<>();
        for (Item item : items) {
            int index =
                    item.column() == null
                            ? firstVariant(rowType)
                            : rowType.getFieldIndex(item.column());
            if (index >= 0) {
                keys.add(key(rowType.getTypeAt(index), index, item.path()));
            } else {
                LOG.warn(
                        "Not sorting by {}: the columns are {}, and a path starts with $",
                        Excerpts.quote(item.text()),
                        Excerpts.escape(rowType.getFieldNames().toString()));
            }
        }
        return row -> {
            SortKey[] values = new SortKey[keys.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = keys.get(i).apply(row);
            }
            return values;
        };
    }

    private static Item parseItem(String text) {
        int pathStart = text.startsWith("$") ? 0 : text.indexOf(":$") + 1;
        if (pathStart == 0 && !text.startsWith("$")) {
            return new Item(text, text, VariantPath.ROOT);
        }
        VariantPath path = VariantPath.parse(text.substring(pathStart));
        if (path.hasWildcard()) {
            throw new ValidationException(
                    "Cannot sort by " + Excerpts.quote(text) + ": [*] gives many values");
        }
        return new Item(text, pathStart == 0 ? null : text.substring(0, pathStart - 1), path);
    }

    private static int firstVariant(RowType rowType) {
        return rowType.getChildren().stream()
                .map(LogicalType::getTypeRoot)
                .toList()
                .indexOf(LogicalTypeRoot.VARIANT);
    }

    private static Function<RowData, SortKey> key(LogicalType type, int index, VariantPath path) {
        Function<RowData, VariantValue> column = column(type, index);
        return row -> SortKey.of(row.isNullAt(index) ? null : path.find(column.apply(row)));
    }

    private static Function<RowData, VariantValue> column(LogicalType type, int index) {
        if (type.is(LogicalTypeRoot.VARIANT)) {
            return row -> FlinkVariants.unwrap(row.getVariant(index)).root();
        }
        RowData.FieldGetter getter = RowData.createFieldGetter(type, index);
        VariantAppender appender = VariantAppender.of(type);
        VariantBuilder builder = new VariantBuilder();
        return row -> {
            appender.append(getter.getFieldOrNull(row), builder);
            return builder.build().root();
        };
    }
}
