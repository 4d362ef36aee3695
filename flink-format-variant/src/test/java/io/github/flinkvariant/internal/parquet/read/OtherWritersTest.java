package io.github.flinkvariant.internal.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.testing.SharedFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ordinary columns from other writers, against parquet-java's reader. */
class OtherWritersTest {
    private static final String DATA = "conformance/parquet-testing/data";

    @TempDir Path directory;

    @TestFactory
    Stream<DynamicTest> eachFileOfParquetTestingHasTheValuesThatParquetJavaReads()
            throws IOException {
        try (Stream<Path> listing = Files.list(SharedFiles.get(DATA))) {
            List<Path> files = listing.sorted().toList();
            assertThat(files).hasSize(26);
            return files.stream()
                    .filter(file -> !file.endsWith("int96_from_spark.parquet"))
                    .map(
                            file ->
                                    dynamicTest(
                                            file.getFileName().toString(),
                                            () -> assertSameValues(file)));
        }
    }

    @Test
    void sparksInt96KeepsDatesBeyondTheRangeOfNanoseconds() throws IOException {
        assertThat(rows("int96_from_spark"))
                .containsExactly(
                        "2024-01-01T20:34:56.123456",
                        "2024-01-01T01:00",
                        "9999-12-31T03:00",
                        "2024-12-30T23:00",
                        "NULL",
                        "+290000-12-30T23:00");
    }

    @Test
    void legacyListsAndMapsKeepTheirStructure() throws IOException {
        assertThat(rows("old_list_structure")).containsExactly("[[1, 2], [3, 4]]");
        assertThat(rows("null_list")).containsExactly("[]");
        assertThat(rows("list_columns"))
                .containsExactly(
                        "[1, 2, 3], [abc, efg, hij]",
                        "[NULL, 1], NULL",
                        "[4], [efg, NULL, hij, xyz]");
        assertThat(rows("repeated_no_annotation"))
                .startsWith(
                        "1, NULL",
                        "2, NULL",
                        "3, ([])",
                        "4, ([(5555555555, NULL)])",
                        "5, ([(1111111111, home)])");
        assertThat(rows("nested_lists.snappy").get(0)).isEqualTo("[[[a, b], [c]], [NULL, [d]]], 1");
        assertThat(rows("nested_maps.snappy"))
                .startsWith(
                        "{a={1=true, 2=false}}, 1, 1.0",
                        "{b={1=true}}, 1, 1.0",
                        "{c=NULL}, 1, 1.0",
                        "{d={}}, 1, 1.0");
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, true, false, SNAPPY",
        "PARQUET_1_0, false, false, GZIP",
        "PARQUET_1_0, false, true, UNCOMPRESSED",
        "PARQUET_2_0, true, false, LZ4_RAW",
        "PARQUET_1_0, true, false, LZ4",
        "PARQUET_2_0, false, false, LZ4",
        "PARQUET_2_0, false, false, ZSTD"
    })
    void everyPageVersionEncodingAndCodecIsRead(
            WriterVersion version, boolean dictionary, boolean streams, CompressionCodecName codec)
            throws IOException {
        Random random = new Random(2);
        Path file =
                TestFiles.writeWithParquetJava(
                        directory.resolve("f"),
                        "required int32 i; optional int64 l; optional boolean b; optional float f; optional double d;"
                                + " optional binary s (STRING); required fixed_len_byte_array(3) x;"
                                + " repeated group g { repeated binary t (STRING); }",
                        3000,
                        (row, number) -> {
                            row.append("i", random.nextInt())
                                    .append("x", Binary.fromString("x" + (10 + number % 90)));
                            if (number / 500 % 2 == 0 || random.nextInt(20) == 0) {
                                row.append("l", random.nextLong() >> number / 50)
                                        .append("b", random.nextBoolean());
                                row.append("f", random.nextFloat())
                                        .append("d", (double) random.nextInt(9));
                                row.append(
                                        "s",
                                        "prefix".repeat(random.nextInt(40))
                                                + random.nextInt(1 + number));
                            }
                            for (int i = random.nextInt(3); i > 0; i--) {
                                Group group = row.addGroup("g");
                                random.ints(random.nextInt(3), 0, 9)
                                        .forEach(digit -> group.append("t", "t" + digit));
                            }
                        },
                        writer ->
                                writer.withWriterVersion(version)
                                        .withDictionaryEncoding(dictionary)
                                        .withDictionaryPageSize(4096)
                                        .withByteStreamSplitEncoding("i", streams)
                                        .withByteStreamSplitEncoding("x", streams)
                                        .withByteStreamSplitEncoding(streams)
                                        .withCompressionCodec(codec)
                                        .withPageRowCountLimit(700));

        assertSameValues(file);
    }

    /** No Java library writes ALP yet, so another encoding's number is changed to its 10. */
    @Test
    void anAlpColumnIsRefusedAsUnsupportedAndTheOthersAreRead() throws IOException {
        Path file =
                TestFiles.writeWithParquetJava(
                        directory.resolve("f"),
                        "required double d; required int32 i;",
                        2,
                        (row, number) -> row.append("d", 0.5).append("i", number),
                        writer ->
                                writer.withDictionaryEncoding(false)
                                        .withByteStreamSplitEncoding(true));
        // In Thrift, the next field as an i32, and twice its value.
        String bytes = Files.readString(file, ISO_8859_1);
        assertThat(bytes.split("\025\022")).as("a page header and a footer").hasSize(3);
        Files.writeString(file, bytes.replace("\025\022", "\025\024"), ISO_8859_1);

        assertThat(TestFiles.readText(file, "i INT")).containsExactly("0", "1");
        assertThatThrownBy(() -> TestFiles.readText(file, "d DOUBLE"))
                .hasMessageContainingAll(file.toString(), "'d'", "not supported, such as ALP")
                .hasMessageNotContaining("damaged");
    }

    private static List<String> rows(String name) throws IOException {
        Path file = SharedFiles.get(DATA + "/" + name + ".parquet");
        return TestFiles.readText(file, ReadPlan.of(TestFiles.typeOf(file)));
    }

    /** Reads the scalar columns as vectors and by cursors, in all rows and in a few. */
    private static void assertVectorsAgree(Path file) throws IOException {
        List<RowType.RowField> scalars =
                TestFiles.typeOf(file).getFields().stream()
                        .filter(field -> SqlOperandType.supports(field.getType()))
                        .toList();
        Map<String, ComputedColumn> computed = new HashMap<>();
        for (RowType.RowField field : scalars) {
            Operand column =
                    new Operand(field.getName(), null, new SqlOperandType(field.getType()));
            computed.put(field.getName(), ComputedColumn.value(column, CastMode.SQL));
        }
        RowType type = new RowType(scalars);
        for (RowSelector rows :
                List.of(RowSelector.ALL, TestFiles.select(row -> row % 997 > 990))) {
            assertThat(
                            TestFiles.readText(
                                    file,
                                    new ReadPlan(type, Map.of(), rows, computed, ZoneOffset.UTC)))
                    .isEqualTo(TestFiles.readText(file, new ReadPlan(type, Map.of(), rows)));
        }
    }

    /** Compares the values of each row that are not null, in the order of the schema. */
    private static void assertSameValues(Path file) throws IOException {
        assertVectorsAgree(file);
        List<List<Object>> expected = new ArrayList<>();
        try (ParquetReader<Group> reader =
                ParquetReader.builder(
                                new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
                        .build()) {
            for (Group row = reader.read(); row != null; row = reader.read()) {
                expected.add(leaves(row).toList());
            }
        }
        assertThat(TestFiles.read(file, ReadPlan.of(TestFiles.typeOf(file))))
                .isNotEmpty()
                .map(row -> leaves((Object) row).toList())
                .isEqualTo(expected);
    }

    private static Stream<Object> leaves(Object value) {
        if (value instanceof GenericRowData row) {
            return IntStream.range(0, row.getArity())
                    .mapToObj(row::getField)
                    .flatMap(OtherWritersTest::leaves);
        }
        if (value instanceof GenericArrayData array) {
            return Arrays.stream(array.toObjectArray()).flatMap(OtherWritersTest::leaves);
        }
        if (value instanceof GenericMapData map) {
            return Arrays.stream(((GenericArrayData) map.keyArray()).toObjectArray())
                    .flatMap(key -> Stream.concat(leaves(key), leaves(map.get(key))));
        }
        return Stream.ofNullable(
                        value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value)
                .map(Object::toString);
    }

    private static Stream<Object> leaves(Group group) {
        List<Object> values = new ArrayList<>();
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            Type type = group.getType().getType(field);
            for (int i = 0; i < group.getFieldRepetitionCount(field); i++) {
                if (type.isPrimitive()) {
                    values.add(text(group, field, i, type.asPrimitiveType()));
                } else {
                    leaves(group.getGroup(field, i)).forEach(values::add);
                }
            }
        }
        return values.stream();
    }

    private static String text(Group group, int field, int index, PrimitiveType type) {
        if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
            NanoTime time = NanoTime.fromBinary(group.getInt96(field, index));
            return LocalDate.ofEpochDay(time.getJulianDay() - 2_440_588L)
                    .atStartOfDay()
                    .plusNanos(time.getTimeOfDayNanos())
                    .toString();
        }
        boolean binary = type.getPrimitiveTypeName().javaType == Binary.class;
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        if (annotation instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            BigInteger unscaled =
                    binary
                            ? new BigInteger(group.getBinary(field, index).getBytes())
                            : new BigInteger(group.getValueToString(field, index));
            return new BigDecimal(unscaled, decimal.getScale()).toPlainString();
        }
        return binary && annotation == null
                ? HexFormat.of().formatHex(group.getBinary(field, index).getBytes())
                : group.getValueToString(field, index);
    }
}
