package io.github.flinkvariant.e2e.interop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.json.VariantToJson;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every type of value, and the inputs that implementations get wrong, between engines both ways.
 */
class ValuesInteropTest {
    /** Enough of each value for inference to give it a column. */
    private static final int COPIES = 30;

    @TempDir private Path directory;

    static Stream<Arguments> awkwardRecords() {
        String longText = "x".repeat(300);
        List<Named<List<String>>> cases =
                List.of(
                        records(
                                "wide headers",
                                "{\"long\":\"" + longText + "\",\"" + longText + "\":1}",
                                "{\"keys\":{" + times(300, i -> "\"k" + i + "\":" + i) + "}}",
                                "{\"elements\":[" + times(300, Integer::toString) + "]}",
                                "{\"huge\":[\"" + "y".repeat(70_000) + "\",1]}"),
                        records("odd keys", "{\" \":8,\"id\":1,\"ID\":2,\"ok?\":3,\"a'\\\"b\":4}"),
                        records("dots", "{\"x.y\":1,\"x\":{\"y\":2}}"),
                        records(
                                "keys beyond ASCII",
                                "{\"😀\":1,\"größe\":\"五\"}",
                                "{\"Ａ\":2,\"größe\":\"五\"}"),
                        records(
                                "long numbers",
                                "{\"n\":18446744073709551615,\"f\":0.12345678901234567891}"),
                        records("mixed scales", "{\"p\":300.0}", "{\"p\":0.007}", "{\"p\":4.25}"),
                        records(
                                "mixed types",
                                "{\"n\":5}",
                                "{\"n\":6}",
                                "{\"n\":false}",
                                "{\"n\":\"5\"}",
                                "{\"n\":5.5}"),
                        records(
                                "drift",
                                "{\"o\":{\"x\":1}}",
                                "{\"o\":{\"x\":2}}",
                                "7",
                                "[]",
                                "{\"o\":3}",
                                "{}"),
                        records(
                                "nested nulls",
                                "{}",
                                "{\"a\":null}",
                                "{\"a\":{}}",
                                "[null]",
                                "{\"o\":{\"l\":[1,null]}}"),
                        records("SQL NULL", null, "{\"a\":1}"),
                        records("empty groups", "{\"tags\":{},\"l\":[]}"),
                        records("nested arrays", "[[1,2],[],[[3]],null]", "[[4],[5,6]]", "[]"));
        return Stream.of(OtherEngine.values())
                .flatMap(engine -> cases.stream().map(records -> Arguments.of(engine, records)));
    }

    @ParameterizedTest
    @MethodSource("awkwardRecords")
    void awkwardRecordsSurvive(OtherEngine engine, List<String> records) throws Exception {
        List<EncodedVariant> values = OurFiles.parse(records);
        assertSurvives(engine, write(values, true), values);
    }

    @ParameterizedTest
    @EnumSource
    void theEmptyKeySurvives(OtherEngine engine) throws Exception {
        List<EncodedVariant> values = OurFiles.parse(List.of("{\"\":7,\" \":8}"));
        Path file = write(values, true);
        if (engine == OtherEngine.DUCKDB) {
            // Its own shredding renames the key.
            assertEqualValues("as it reads our file", engine.read(file), repeated(values));
        } else {
            assertSurvives(engine, file, values);
        }
    }

    /** Iceberg 1.12 searches keys in UTF-16 order, so it cannot find these in any valid value. */
    @ParameterizedTest
    @EnumSource(names = "ICEBERG", mode = EnumSource.Mode.EXCLUDE)
    void keysWhoseOrderDiffersInUtf16Survive(OtherEngine engine) throws Exception {
        String padding = times(38, i -> "\"k" + i + "\":0");
        List<EncodedVariant> values = OurFiles.parse(List.of("{\"😀\":1,\"Ａ\":2," + padding + "}"));
        assertSurvives(engine, write(values, true), values);
    }

    /** DuckDB has one null for both. */
    @ParameterizedTest
    @EnumSource(names = "DUCKDB", mode = EnumSource.Mode.EXCLUDE)
    void sqlNullAndNullStayApart(OtherEngine engine) throws Exception {
        List<EncodedVariant> values = OurFiles.parse(Arrays.asList(null, "null", "{\"a\":1}"));
        assertSurvives(engine, write(values, true), values);
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeSurvivesInATypedColumn(OtherEngine engine) throws Exception {
        List<EncodedVariant> values = List.of(objectOf(typesOf(engine)));
        Path file = write(values, true);
        assertThat(ParquetJava.typedValues(List.of(file)).keySet())
                .containsExactlyInAnyOrderElementsOf(
                        typesOf(engine).stream()
                                .filter(type -> type != VariantType.NULL)
                                .map(
                                        type ->
                                                "/"
                                                        + type
                                                        + (type == VariantType.ARRAY
                                                                ? "[]"
                                                                : type == VariantType.OBJECT
                                                                        ? "/inner"
                                                                        : ""))
                                .toList());
        assertSurvives(engine, file, values);
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeSurvivesUnshredded(OtherEngine engine) throws Exception {
        List<EncodedVariant> values = List.of(objectOf(typesOf(engine)));
        assertSurvives(engine, write(values, false), values);
    }

    private static Set<VariantType> typesOf(OtherEngine engine) {
        Set<VariantType> types = EnumSet.allOf(VariantType.class);
        if (engine == OtherEngine.SPARK) {
            types.removeAll(
                    Set.of(
                            VariantType.UUID,
                            VariantType.TIME,
                            VariantType.TIMESTAMP_TZ_NANOS,
                            VariantType.TIMESTAMP_NTZ_NANOS));
        }
        if (engine == OtherEngine.DUCKDB) {
            // It refuses to write this type.
            types.remove(VariantType.TIMESTAMP_TZ_NANOS);
        }
        return types;
    }

    /** An object with a field of each type, under the type's name. */
    private static EncodedVariant objectOf(Set<VariantType> types) {
        VariantBuilder builder = new VariantBuilder();
        byte[] bytes = {-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, -128};
        builder.beginObject();
        for (VariantType type : types) {
            builder.key(type.name());
            switch (type) {
                case NULL -> builder.appendNull();
                case BOOLEAN -> builder.appendBoolean(true);
                case INT8 -> builder.appendLong(Byte.MIN_VALUE);
                case INT16 -> builder.appendLong(Short.MIN_VALUE);
                case INT32 -> builder.appendLong(Integer.MIN_VALUE);
                case INT64 -> builder.appendLong(Long.MIN_VALUE);
                case DECIMAL4 -> builder.appendDecimal(new BigDecimal("-12.34"));
                case DECIMAL8 -> builder.appendDecimal(new BigDecimal("-1234567.890123"));
                case DECIMAL16 ->
                        builder.appendDecimal(
                                new BigDecimal("-12345678901234567890.123456789012345678"));
                case FLOAT -> builder.appendFloat(1.1f);
                case DOUBLE -> builder.appendDouble(Math.PI);
                case DATE -> builder.appendTemporal(type, 20_454);
                case TIME -> builder.appendTemporal(type, 45_296_789_012L);
                case TIMESTAMP_TZ, TIMESTAMP_NTZ ->
                        builder.appendTemporal(type, 1_767_225_600_123_456L);
                case TIMESTAMP_TZ_NANOS, TIMESTAMP_NTZ_NANOS ->
                        builder.appendTemporal(type, 1_767_225_600_123_456_789L);
                case BINARY -> builder.appendBinary(bytes, 0, bytes.length);
                case UUID -> builder.appendUuid(bytes, 0);
                case STRING -> builder.appendString("größe 😀");
                case OBJECT ->
                        builder.append(OurFiles.parse(List.of("{\"inner\":1}")).get(0).root());
                case ARRAY -> builder.append(OurFiles.parse(List.of("[1,2]")).get(0).root());
            }
        }
        builder.end();
        return builder.build();
    }

    private Path write(List<EncodedVariant> values, boolean shredded) throws Exception {
        return OurFiles.write(
                directory.resolve("ours.parquet"),
                repeated(values),
                Map.of("shredding.infer", Boolean.toString(shredded)));
    }

    private static void assertSurvives(OtherEngine engine, Path ours, List<EncodedVariant> values)
            throws Exception {
        assertEqualValues("as it reads our file", engine.read(ours), repeated(values));
        assertEqualValues(
                "as we read its file", OurFiles.read(engine.reshred(ours)), repeated(values));
    }

    private static void assertEqualValues(
            String way, List<EncodedVariant> actual, List<EncodedVariant> expected) {
        VariantBuilder builder = new VariantBuilder();
        VariantToJson json = new VariantToJson();
        assertThat(actual.size()).as(way).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            EncodedVariant value = actual.get(row);
            assertThat(value == null ? null : builder.canonicalize(value.root()))
                    .as(
                            () ->
                                    way
                                            + ": "
                                            + (value == null
                                                    ? "SQL NULL"
                                                    : json.toString(value.root())))
                    .isEqualTo(expected.get(row));
        }
    }

    private static List<EncodedVariant> repeated(List<EncodedVariant> values) {
        List<EncodedVariant> all = new ArrayList<>();
        Collections.nCopies(COPIES, values).forEach(all::addAll);
        return all;
    }

    private static Named<List<String>> records(String name, String... records) {
        return Named.of(name, Arrays.asList(records));
    }

    private static String times(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(","));
    }
}
