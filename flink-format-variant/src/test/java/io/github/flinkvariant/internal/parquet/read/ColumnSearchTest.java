package io.github.flinkvariant.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.cast.PathCast;
import io.github.flinkvariant.internal.path.PathSearch;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.testing.RandomPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VariantType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths that a scan follows through the columns of arrays find what they find in whole values. */
class ColumnSearchTest {
    private static final List<String> STEPS_INTO_ARRAYS =
            List.of(
                    "[*]",
                    ".*",
                    "[0]",
                    "[2]",
                    "[?@ == null]",
                    "[?@ > 1]",
                    "[?@.a]",
                    "[?@.a == 1]",
                    "[?@.b == 'x' || !@.c]",
                    "[?@.a < @.b && @.c[0] != 2]",
                    "[?@.b.a == 1]",
                    "[?@.c[?@ == 1]]",
                    "[?@.a == $[0].a]",
                    ".a",
                    ".b",
                    ".c");

    @TempDir Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VARIANT",
                "ARRAY<INT>",
                "ARRAY<ARRAY<STRING>>",
                "ARRAY<ROW<a INT, b STRING, c VARIANT>>",
                "ARRAY<ROW<a INT, b ROW<a INT>, c ARRAY<INT>>>",
                "ROW<a ARRAY<ROW<a DECIMAL(4, 1), c ARRAY<ROW<a INT, b STRING>>>>, b ARRAY<INT>, c ROW<a INT>>"
            })
    void matchesAreThoseOfTheWholeValue(String schema) throws IOException {
        RandomPaths documents = new RandomPaths(schema.length());
        Random random = new Random(schema.length());
        List<String> rows =
                IntStream.range(0, 600)
                        .mapToObj(row -> row % 41 == 0 ? null : documents.document())
                        .toList();
        ScannedPaths paths =
                new ScannedPaths(
                        TestFiles.writeJson(
                                directory.resolve("f"),
                                rows,
                                "page-size",
                                "1kb",
                                "shredding.infer",
                                "false",
                                "fields.v.shredding-schema",
                                schema));
        List<RowSelector> selectors =
                List.of(RowSelector.ALL, TestFiles.select(row -> row % 200 < 90 && row % 3 > 0));
        List<List<VariantValue>> wholes =
                List.of(paths.whole(selectors.get(0)), paths.whole(selectors.get(1)));

        for (int query = 0; query < 200; query++) {
            VariantPath path =
                    VariantPath.parse(query % 3 == 0 ? documents.path() : pathIntoArrays(random));
            RowSelector selector = selectors.get(query % 2);
            List<VariantValue> values = wholes.get(query % 2);
            LogicalType type = random.nextBoolean() ? ScannedPaths.STRING : new IntType();
            CastMode mode = random.nextBoolean() ? CastMode.SQL : CastMode.TRY;
            PathCast cast = new PathCast(type, mode, paths.zone());

            assertThat(paths.scanned(path, type, mode, selector))
                    .as("%s as %s", path, type)
                    .isEqualTo(ScannedPaths.applied(values, value -> cast.apply(path, value)));
            assertThat(paths.scanned(path, new VariantType(), CastMode.TRY, selector))
                    .as("presence of %s", path)
                    .isEqualTo(
                            ScannedPaths.applied(
                                    values, value -> PathSearch.exists(path, value) ? true : null));
        }
    }

    private static String pathIntoArrays(Random random) {
        return random.ints(1 + random.nextInt(4), 0, STEPS_INTO_ARRAYS.size())
                .mapToObj(STEPS_INTO_ARRAYS::get)
                .collect(Collectors.joining("", "$", ""));
    }
}
