package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.path.PathStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Where a column holds VARIANTs: in itself, or inside its rows, arrays and maps.
 *
 * @param way the steps from the column, such as {@code .items[*]}; empty for the column itself
 * @param type the column's type, less the fields that are not on the way
 * @param finder gives the VARIANTs in a value of that type
 */
record VariantPlace(String way, LogicalType type, Function<Object, Stream<Variant>> finder) {
    static final VariantPlace WHOLE_COLUMN =
            new VariantPlace("", new VariantType(), value -> Stream.of((Variant) value));

    /** The places in a type, in the order of a file's columns. */
    static List<VariantPlace> in(LogicalType type) {
        List<VariantPlace> places = new ArrayList<>();
        if (type instanceof VariantType) {
            places.add(WHOLE_COLUMN);
        } else if (type instanceof RowType row) {
            for (RowType.RowField field : row.getFields()) {
                in(field.getType()).forEach(place -> places.add(place.inField(field.getName())));
            }
        } else if (type instanceof ArrayType array) {
            for (VariantPlace place : in(array.getElementType())) {
                places.add(
                        place.inElements("[*]", new ArrayType(place.type), ArrayData.class::cast));
            }
        } else if (type instanceof MapType map) {
            for (VariantPlace place : in(map.getKeyType())) {
                places.add(
                        place.inElements(
                                "[key]",
                                new MapType(place.type, map.getValueType()),
                                value -> ((MapData) value).keyArray()));
            }
            for (VariantPlace place : in(map.getValueType())) {
                places.add(
                        place.inElements(
                                "[value]",
                                new MapType(map.getKeyType(), place.type),
                                value -> ((MapData) value).valueArray()));
            }
        }
        return places;
    }

    /** This place, seen from a row that has it as its one field. */
    VariantPlace inField(String name) {
        RowData.FieldGetter getter = RowData.createFieldGetter(type, 0);
        return new VariantPlace(
                new PathStep.Key(name) + way,
                new RowType(List.of(new RowType.RowField(name, type))),
                row -> find(getter.getFieldOrNull((RowData) row)));
    }

    Stream<Variant> find(@Nullable Object value) {
        return value == null ? Stream.empty() : finder.apply(value);
    }

    private VariantPlace inElements(
            String step, LogicalType collection, Function<Object, ArrayData> elements) {
        ArrayData.ElementGetter getter = ArrayData.createElementGetter(type);
        return new VariantPlace(
                step + way,
                collection,
                elements.andThen(
                        array ->
                                IntStream.range(0, array.size())
                                        .boxed()
                                        .flatMap(i -> find(getter.getElementOrNull(array, i)))));
    }
}
