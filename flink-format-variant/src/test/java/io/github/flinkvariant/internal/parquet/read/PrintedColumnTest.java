package io.github.flinkvariant.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.testing.RandomVariants;
import io.github.flinkvariant.testing.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON that a scan prints from columns is the text of the rebuilt value. */
class PrintedColumnTest {
    private static final String PARTLY_SHREDDED =
            """
        optional group v {
          required binary metadata; optional binary value;
          optional group typed_value {
            required group m { optional binary value; optional int64 typed_value; }
            required group c { optional binary value; optional int64 typed_value; }
          }
        }""";

    @TempDir Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"0.001", "0.1", "0.5"})
    void everyTypeInEveryLayout(String minFrequency) throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            List<EncodedVariant> kinds =
                    Stream.generate(new RandomVariants(seed)::next)
                            .limit(2 + random.nextInt(60))
                            .toList();
            List<GenericRowData> rows =
                    random.doubles(500)
                            .mapToObj(at -> kinds.get((int) (Math.pow(at, 4) * kinds.size())))
                            .map(
                                    value ->
                                            GenericRowData.of(
                                                    random.nextInt(30) == 0
                                                            ? null
                                                            : FlinkVariants.wrap(value)))
                            .toList();
            ScannedPaths paths =
                    new ScannedPaths(
                            TestFiles.write(
                                    directory.resolve("f"),
                                    TestFiles.VARIANT,
                                    rows,
                                    "page-size",
                                    "1kb",
                                    "shredding.min-frequency",
                                    minFrequency));
            RowSelector selected =
                    seed % 2 == 0 ? RowSelector.ALL : TestFiles.select(row -> row % 50 < 7);

            paths.assertSameJson(VariantPath.ROOT, selected);
            for (String key : RandomVariants.KEYS) {
                paths.assertSameJson(VariantPath.ROOT.then(new PathStep.Key(key)), selected);
            }
            paths.assertSameJson(VariantPath.parse("$[1]"), selected);
        }
    }

    @Test
    void theFilesOfParquetTesting() throws IOException {
        int readable = 0;
        try (Stream<Path> files =
                Files.list(SharedFiles.get("conformance/parquet-testing/shredded_variant"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".parquet")).toList()) {
                ScannedPaths paths = new ScannedPaths(file, "var", ZoneOffset.UTC);
                try {
                    paths.whole(RowSelector.ALL);
                } catch (InvalidParquetException invalid) {
                    assertThatThrownBy(
                                    () ->
                                            paths.scanned(
                                                    VariantPath.ROOT,
                                                    ScannedPaths.STRING,
                                                    CastMode.JSON,
                                                    RowSelector.ALL))
                            .isInstanceOf(InvalidParquetException.class);
                    continue;
                }
                paths.assertSameJson(VariantPath.ROOT, RowSelector.ALL);
                readable++;
            }
        }
        assertThat(readable).isGreaterThan(120);
    }

    @Test
    void fieldsThatAreStoredInAnotherOrderComeInUtf8Order() throws IOException {
        // The keys z, a, c and e. The object has z, whose value has z and a, and then the others.
        ScannedPaths paths =
                withLeftovers(
                        "0104 0001020304 7a616365",
                        "0204 00010203 000b0d0f11 0202 0001 000204 0c01 0c02 0c03 0c04 0c05");

        assertThat(
                        paths.scanned(
                                VariantPath.ROOT,
                                ScannedPaths.STRING,
                                CastMode.JSON,
                                RowSelector.ALL))
                .hasSize(3)
                .containsOnly("{\"a\":3,\"e\":5,\"m\":7,\"z\":{\"a\":2,\"z\":1}} null");
        paths.assertSameJson(VariantPath.ROOT, RowSelector.ALL);
        paths.assertSameJson(VariantPath.parse("$.z"), RowSelector.ALL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0202 0000 000204 0c01 0c02", "0201 00 000b 0202 0000 000204 0c01 0c02"})
    void aRepeatedKeyIsRefused(String value) throws IOException {
        ScannedPaths paths = withLeftovers("0101 0001 61", value);

        assertThatThrownBy(
                        () ->
                                paths.scanned(
                                        VariantPath.ROOT,
                                        ScannedPaths.STRING,
                                        CastMode.JSON,
                                        RowSelector.ALL))
                .hasMessageContaining("the key 'a' more than once");
    }

    @Test
    void aSmallFileCannotExpandPastTheSizeLimit() throws IOException {
        Binary text = Binary.fromString("x".repeat(100_000));
        Path file =
                TestFiles.writeWithParquetJava(
                        directory.resolve("f"),
                        """
            optional group v {
              required binary metadata; optional binary value;
              optional group typed_value (LIST) {
                repeated group list { required group element { optional binary typed_value (STRING); } }
              }
            }""",
                        1,
                        (row, number) -> {
                            Group list =
                                    row.addGroup("v")
                                            .append("metadata", bytes("010000"))
                                            .addGroup("typed_value");
                            for (int i = 0; i < 200; i++) {
                                list.addGroup("list")
                                        .addGroup("element")
                                        .append("typed_value", text);
                            }
                        },
                        settings -> settings);

        assertThatThrownBy(
                        () ->
                                new ScannedPaths(file)
                                        .scanned(
                                                VariantPath.ROOT,
                                                ScannedPaths.STRING,
                                                CastMode.JSON,
                                                RowSelector.ALL))
                .hasMessageContaining("exceeds the limit of 16 MiB");
    }

    /**
     * Three equal rows, so that their metadata comes to be cached. Of the shredded keys, they have
     * m.
     */
    private ScannedPaths withLeftovers(String metadata, String value) throws IOException {
        return new ScannedPaths(
                TestFiles.writeWithParquetJava(
                        directory.resolve("f"),
                        PARTLY_SHREDDED,
                        3,
                        (row, number) -> {
                            Group typed =
                                    row.addGroup("v")
                                            .append("metadata", bytes(metadata))
                                            .append("value", bytes(value))
                                            .addGroup("typed_value");
                            typed.addGroup("m").append("typed_value", 7L);
                            typed.addGroup("c");
                        },
                        settings -> settings));
    }

    private static Binary bytes(String hex) {
        return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex.replace(" ", "")));
    }
}
