package io.github.flinkvariant.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.json.VariantToJson;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.testing.RandomPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading only what a path with filters, wildcards, slices or unions needs. */
class SelectorProjectionTest {
    @TempDir Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VARIANT",
                "ROW<a ROW<a INT, b STRING>, b ARRAY<ROW<a INT, c ARRAY<INT>>>>",
                "ROW<a ARRAY<INT>, b ROW<c ROW<a INT>>, c ROW<a INT, b INT, c INT>>",
                "ARRAY<ROW<a ROW<b STRING>, c INT>>"
            })
    void aPrunedValueHasTheMatchesOfTheWholeOne(String schema) throws IOException {
        RandomPaths random = new RandomPaths(schema.length());
        Path file = write(Stream.generate(random::document).limit(100).toList(), schema);
        List<RowData> whole = TestFiles.read(file, ReadPlan.of(TestFiles.VARIANT));
        for (int query = 0; query < 200; query++) {
            List<VariantPath> paths =
                    Stream.generate(random::path)
                            .limit(1 + query % 2)
                            .map(VariantPath::parse)
                            .toList();
            List<RowData> pruned = TestFiles.read(file, plan(paths));
            for (VariantPath path : paths) {
                assertThat(found(pruned, path))
                        .as("%s of %s", path, paths)
                        .isEqualTo(found(whole, path));
            }
        }
    }

    @Test
    void anAttributeLookUpFetchesOnlyTheKeysAndTheWantedLeaf() throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 10_000; row++) {
            byte[] noise = new byte[100];
            random.nextBytes(noise);
            rows.add(
                    """
                    {"a":[{"key":"db","value":{"s":"x"}},{"key":"id","value":{"other":"%s"}}]}"""
                            .formatted(HexFormat.of().formatHex(noise)));
        }
        Path file =
                write(rows, "ROW<a ARRAY<ROW<key STRING, `value` ROW<s STRING, other STRING>>>>");
        String path = "$.a[?@.key == 'db'].value.s";
        ReadPlan rebuilt = plan(VariantPath.parseList(path));
        ReadPlan searched = computing(Map.of("s", text("v", List.of(), path)));
        ReadPlan exploded =
                computing(
                        Map.of(
                                "s", text("child", List.of("value"), "$.value.s"),
                                "child", text("v", List.of(), "$.a").as(ScanOutput.Kind.EXPLODE)));

        assertThat(TestFiles.readText(file, searched)).hasSize(10_000).containsOnly("x");
        assertThat(TestFiles.readText(file, exploded)).hasSize(20_000).containsOnly("x", "NULL");
        for (ReadPlan plan : List.of(rebuilt, searched, exploded)) {
            assertThat(TestFiles.bytesRead(file, plan)).isLessThan(Files.size(file) / 10);
        }
    }

    private static ComputedColumn text(String column, List<String> fields, String path) {
        return ComputedColumn.value(
                new Operand(
                        column,
                        fields,
                        VariantPath.parse(path),
                        new SqlOperandType(ScannedPaths.STRING)),
                CastMode.SQL);
    }

    private static ReadPlan computing(Map<String, ComputedColumn> columns) {
        return new ReadPlan(
                TestFiles.type("s STRING"), Map.of(), RowSelector.ALL, columns, ZoneOffset.UTC);
    }

    private Path write(List<String> rows, String schema) throws IOException {
        return TestFiles.writeJson(
                directory.resolve("f"),
                rows,
                "shredding.infer",
                "false",
                "fields.v.shredding-schema",
                schema);
    }

    private static ReadPlan plan(List<VariantPath> paths) {
        return new ReadPlan(TestFiles.VARIANT, Map.of("v", paths), TestFiles.select(row -> true));
    }

    private static List<String> found(List<RowData> rows, VariantPath path) {
        VariantToJson json = new VariantToJson();
        return rows.stream()
                .map(row -> path.find(FlinkVariants.unwrap(row.getVariant(0)).root()))
                .map(value -> value == null ? "nothing" : json.toString(value))
                .toList();
    }
}
