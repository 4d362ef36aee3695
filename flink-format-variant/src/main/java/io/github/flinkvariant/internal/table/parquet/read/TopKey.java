package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.parquet.scan.TopSelector;
import io.github.flinkvariant.internal.table.filter.RowFilterText;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.json.VariantToJson;
import java.time.ZoneId;

/**
 * The first key of a query's order, and how many rows the query takes. It travels as JSON.
 *
 * <pre>
 * top = [count, column, path or null, type, mode, descending, nulls first]
 * </pre>
 *
 * @param mode how the value at a path is converted
 */
public record TopKey(TopSelector.Top top, CastMode mode) {
    private static final int MODE = 4;

    /** Reads what {@link #text} wrote. */
    public static TopKey parse(String text) {
        VariantArray json = new JsonToVariant().parse(text).root().asArray();
        long count = json.get(0).longValue();
        if (count <= 0) {
            throw new IllegalArgumentException("The number of rows must be positive");
        }
        return new TopKey(
                new TopSelector.Top(
                        RowFilterText.parseOperand(json),
                        json.get(MODE + 1).booleanValue(),
                        json.get(MODE + 2).booleanValue(),
                        Math.toIntExact(count)),
                CastMode.valueOf(json.get(MODE).stringValue()));
    }

    public String text() {
        VariantBuilder json = new VariantBuilder();
        json.beginArray();
        json.appendLong(top.count());
        RowFilterText.write(top.key(), json);
        json.appendString(mode.name());
        json.appendBoolean(top.descending());
        json.appendBoolean(top.nullsFirst());
        json.end();
        return new VariantToJson().toString(json.build().root());
    }

    /** Selects those of another selector's rows that may be among the first. */
    public RowSelector among(RowSelector rows, ZoneId zone) {
        CastMode conversion = mode;
        return new TopSelector(
                rows, top, zone, (key, in) -> new SqlVectorType(key, conversion, in));
    }
}
