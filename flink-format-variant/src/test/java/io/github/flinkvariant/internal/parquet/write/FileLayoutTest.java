package io.github.flinkvariant.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.json.JsonToVariant;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schemas, encodings, statistics, indexes and filters, as parquet-java finds them. */
class FileLayoutTest {
    @TempDir Path directory;

    private final Random random = new Random(1);

    @Test
    void everyOrdinaryTypeIsAnnotatedAndComesBack() throws IOException {
        String type =
                "ROW<a BOOLEAN NOT NULL, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE,"
                        + " h DECIMAL(9, 2), i DECIMAL(18, 2), j DECIMAL(30, 2), k STRING, l BYTES,"
                        + " m DATE, n TIME(3), o TIMESTAMP(3), p TIMESTAMP_LTZ(6), q TIMESTAMP(9)>";
        BigDecimal decimal = new BigDecimal("-12.50");
        GenericRowData row =
                GenericRowData.of(
                        true,
                        (byte) -1,
                        (short) -2,
                        -3,
                        -4L,
                        -0.0f,
                        Double.NaN,
                        DecimalData.fromBigDecimal(decimal, 9, 2),
                        DecimalData.fromBigDecimal(decimal, 18, 2),
                        DecimalData.fromBigDecimal(decimal, 30, 2),
                        StringData.fromString("五"),
                        new byte[] {1},
                        -5,
                        86_399_999,
                        TimestampData.fromEpochMillis(-1),
                        TimestampData.fromEpochMillis(-1, 1000),
                        TimestampData.fromEpochMillis(-1, 1));
        GenericRowData nulls = new GenericRowData(row.getArity());
        nulls.setField(0, false);
        WrittenFile file = WrittenFile.write(directory, type, List.of(row, nulls));

        assertThat(file.rows()).containsExactly(row, nulls);
        assertThat(file.footer().getFileMetaData().getSchema().toString())
                .isEqualToIgnoringWhitespace(
                        """
                        message schema {
                          required boolean a;
                          optional int32 b (INTEGER(8,true));
                          optional int32 c (INTEGER(16,true));
                          optional int32 d;
                          optional int64 e;
                          optional float f columnorder(TYPE_DEFINED_ORDER);
                          optional double g columnorder(TYPE_DEFINED_ORDER);
                          optional int32 h (DECIMAL(9,2));
                          optional int64 i (DECIMAL(18,2));
                          optional fixed_len_byte_array(16) j (DECIMAL(30,2));
                          optional binary k (STRING);
                          optional binary l;
                          optional int32 m (DATE);
                          optional int32 n (TIME(MILLIS,false));
                          optional int64 o (TIMESTAMP(MILLIS,false));
                          optional int64 p (TIMESTAMP(MICROS,true));
                          optional int64 q (TIMESTAMP(NANOS,false));
                        }\
                        """);
        assertThat(file.entries().get("q")).containsExactly("0/1=-999999", "0/0");
    }

    @Test
    void valuesThatAColumnCannotHoldAreNamed() {
        var ancient = TimestampData.fromLocalDateTime(LocalDateTime.of(1, 1, 1, 0, 0));

        assertThatThrownBy(() -> write("ROW<t TIMESTAMP(9)>", GenericRowData.of(ancient)))
                .hasMessageContainingAll("0001-01-01", "'t'", "lower precision");
        assertThatThrownBy(() -> write("ROW<n INT NOT NULL>", new GenericRowData(1)))
                .hasMessageContainingAll("NOT NULL", "'n'");
    }

    @Test
    void theVariantAnnotationIsOptional() throws IOException {
        WrittenFile annotated = WrittenFile.writeJson(directory, Stream.of("1"));
        WrittenFile bare =
                WrittenFile.writeJson(directory, Stream.of("1"), "annotate-variant", "false");

        assertThat(annotated.footer().getFileMetaData().getSchema().toString())
                .contains("group v (VARIANT(1))");
        assertThat(bare.footer().getFileMetaData().getSchema().toString()).contains("group v {");
        assertThat(bare.variants()).isEqualTo(annotated.variants());
    }

    @Test
    void eachColumnGetsTheEncodingThatSuitsIt() throws IOException {
        assertEncodings(i -> "" + random.nextInt(5) * 1_000_003L, Encoding.RLE_DICTIONARY);
        assertEncodings(i -> "" + (1_700_000_000_000L + 3L * i), Encoding.DELTA_BINARY_PACKED);
        assertEncodings(i -> "\"s" + random.nextInt(300) + '"', Encoding.RLE_DICTIONARY);
        assertEncodings(i -> "\"" + random.nextLong() + '"', Encoding.DELTA_LENGTH_BYTE_ARRAY);
        assertEncodings(i -> "\"2027-01-02T" + i + '"', Encoding.DELTA_BYTE_ARRAY);
        assertEncodings(
                i -> "\"" + (i < 41_000 ? i % 3 : random.nextLong()) + '"',
                Encoding.RLE_DICTIONARY,
                Encoding.DELTA_LENGTH_BYTE_ARRAY);
        assertEncodings(
                i -> "" + (i < 21_000 ? i % 3 * 1_000_003 : i),
                Encoding.RLE_DICTIONARY,
                Encoding.DELTA_BINARY_PACKED);
    }

    @Test
    void statisticsFollowEachTypesOrder() throws IOException {
        assertThat(bounds("\"b\"", "\"é\"", "\"\"", "\"a\"")).isEqualTo("..é");
        assertThat(bounds("\"prefix-prefix-2\"", "\"prefix-prefix-1\""))
                .isEqualTo("prefix-prefix-1..prefix-prefix-2");
        assertThat(bounds("-1", "18446744073709551615", "3")).isEqualTo("-1..18446744073709551615");
        assertThat(bounds("0e0", "1e0")).isEqualTo("-0.0..1.0");
    }

    @Test
    void aChunkWithNanStatesNoBounds() throws IOException {
        WrittenFile file =
                write("ROW<d DOUBLE>", GenericRowData.of(1.0), GenericRowData.of(Double.NaN));
        ColumnChunkMetaData chunk = file.footer().getBlocks().get(0).getColumns().get(0);

        assertThat(chunk.getStatistics().hasNonNullValue()).isFalse();
        assertThat(chunk.getStatistics().getNumNulls()).isZero();
        assertThat(chunk.getColumnIndexReference()).isNull();
    }

    @Test
    void aChunkWithNoShortUpperBoundStatesNoBounds() throws IOException {
        byte[] ones = new byte[1000];
        Arrays.fill(ones, (byte) 0xFF);
        WrittenFile file = write("ROW<b BYTES>", GenericRowData.of((Object) ones));
        ColumnChunkMetaData chunk = file.footer().getBlocks().get(0).getColumns().get(0);

        assertThat(chunk.getStatistics().hasNonNullValue()).isFalse();
        assertThat(chunk.getColumnIndexReference()).isNull();
        assertThat(file.rows().get(0).getBinary(0)).isEqualTo(ones);
    }

    @Test
    void pageIndexesAndBloomFiltersDescribeTheValues() throws IOException {
        Stream<String> records =
                IntStream.range(0, 50_000).mapToObj(i -> "{\"n\":" + i + ",\"s\":\"u" + i + "\"}");
        WrittenFile file =
                WrittenFile.writeJson(directory, records, "fields.v.bloom-filter-paths", "$.n;$.s");

        try (ParquetFileReader reader = file.open()) {
            List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(0).getColumns();
            ColumnIndex bounds = reader.readColumnIndex(chunks.get(3));
            OffsetIndex pages = reader.readOffsetIndex(chunks.get(3));
            assertThat(pages.getPageCount()).isEqualTo(3);
            for (int page = 0; page < pages.getPageCount(); page++) {
                assertThat(
                                bounds.getMinValues()
                                        .get(page)
                                        .order(ByteOrder.LITTLE_ENDIAN)
                                        .getLong(0))
                        .isEqualTo(pages.getFirstRowIndex(page));
            }
            assertThat(chunks.get(2).getStatistics().getNumNulls()).isEqualTo(50_000);

            BloomFilter numbers = reader.readBloomFilter(chunks.get(3));
            BloomFilter strings = reader.readBloomFilter(chunks.get(5));
            assertThat(IntStream.range(0, 50_000))
                    .allMatch(i -> numbers.findHash(numbers.hash((long) i)))
                    .allMatch(i -> strings.findHash(strings.hash(Binary.fromString("u" + i))));
            assertThat(
                            IntStream.range(-1000, 0)
                                    .filter(i -> numbers.findHash(numbers.hash((long) i))))
                    .hasSizeLessThan(30);
        }
    }

    @Test
    void pageIndexesOfEveryRowGroupLieTogetherBeforeTheFooter() throws IOException {
        Stream<String> records =
                IntStream.range(0, 12_000)
                        .mapToObj(i -> "{\"s\":\"text " + random.nextLong() + "\"}");
        WrittenFile file =
                WrittenFile.writeJson(
                        directory, records, "row-group-size", "32kb", "page-size", "4kb");

        try (ParquetFileReader reader = file.open()) {
            assertThat(reader.getRowGroups()).hasSizeGreaterThan(2);
            List<ColumnChunkMetaData> chunks =
                    reader.getRowGroups().stream()
                            .flatMap(group -> group.getColumns().stream())
                            .toList();
            ColumnChunkMetaData last = chunks.get(chunks.size() - 1);
            long position = last.getStartingPos() + last.getTotalSize();
            List<IndexReference> indexes =
                    Stream.concat(
                                    chunks.stream()
                                            .map(ColumnChunkMetaData::getColumnIndexReference),
                                    chunks.stream()
                                            .map(ColumnChunkMetaData::getOffsetIndexReference))
                            .filter(Objects::nonNull)
                            .toList();
            assertThat(indexes).hasSize(2 * chunks.size());
            for (IndexReference index : indexes) {
                assertThat(index.getOffset()).isEqualTo(position);
                position += index.getLength();
            }
            for (ColumnChunkMetaData chunk : chunks) {
                assertThat(reader.readOffsetIndex(chunk).getOffset(0))
                        .isEqualTo(chunk.getFirstDataPageOffset());
                assertThat(reader.readColumnIndex(chunk).getNullPages())
                        .hasSize(reader.readOffsetIndex(chunk).getPageCount());
            }
        }
    }

    @Test
    void rowGroupsHaveAboutTheSizeAskedFor() throws IOException {
        Stream<String> records =
                IntStream.range(0, 100_000)
                        .mapToObj(i -> "{\"s\":\"some text " + random.nextLong() + "\"}");
        List<BlockMetaData> groups =
                WrittenFile.writeJson(directory, records, "row-group-size", "128kb")
                        .footer()
                        .getBlocks();

        assertThat(groups.subList(0, groups.size() - 1))
                .hasSizeGreaterThan(4)
                .allSatisfy(
                        group ->
                                assertThat(group.getCompressedSize())
                                        .isBetween(110_000L, 150_000L));
    }

    @Test
    void aFileNamesTheVersionThatWroteIt() throws Exception {
        String createdBy =
                WrittenFile.writeJson(directory, Stream.of("1"))
                        .footer()
                        .getFileMetaData()
                        .getCreatedBy();

        assertThat(System.getProperty("project.version").replace("-SNAPSHOT", ""))
                .isEqualTo(VersionParser.parse(createdBy).version);
    }

    @Test
    void aReusedRowIsSafe() throws IOException {
        GenericRowData reused = new GenericRowData(2);
        byte[] bytes = new byte[1];
        JsonToVariant parser = new JsonToVariant();
        IntFunction<RowData> fill =
                i -> {
                    bytes[0] = (byte) i;
                    reused.setField(0, FlinkVariants.wrap(parser.parse("" + i)));
                    reused.setField(1, bytes);
                    return reused;
                };
        Iterable<RowData> rows = () -> IntStream.range(0, 3).mapToObj(fill).iterator();
        var columns = WrittenFile.write(directory, "ROW<v VARIANT, b BYTES>", rows).entries();

        assertThat(columns.get("v.typed_value")).containsExactly("0/2=0", "0/2=1", "0/2=2");
        assertThat(columns.get("b")).containsExactly("0/1=00", "0/1=01", "0/1=02");
    }

    private void assertEncodings(IntFunction<String> record, Encoding... expected)
            throws IOException {
        List<String> records = IntStream.range(0, 90_000).mapToObj(record).toList();
        WrittenFile file = WrittenFile.writeJson(directory, records.stream());

        ColumnChunkMetaData chunk = typedChunk(file);
        assertThat(
                        chunk.hasDictionaryPage()
                                ? chunk.getEncodingStats().getDataEncodings()
                                : chunk.getEncodings().stream()
                                        .filter(each -> each != Encoding.RLE)
                                        .toList())
                .containsOnly(expected);
        assertThat(file.entries().get("v.typed_value"))
                .isEqualTo(records.stream().map(text -> "0/2=" + text.replace("\"", "")).toList());
    }

    private String bounds(String... records) throws IOException {
        Statistics<?> statistics =
                typedChunk(WrittenFile.writeJson(directory, Stream.of(records))).getStatistics();
        return statistics.minAsString() + ".." + statistics.maxAsString();
    }

    private static ColumnChunkMetaData typedChunk(WrittenFile file) throws IOException {
        return file.footer().getBlocks().get(0).getColumns().get(2);
    }

    private WrittenFile write(String type, RowData... rows) throws IOException {
        return WrittenFile.write(directory, type, List.of(rows));
    }
}
