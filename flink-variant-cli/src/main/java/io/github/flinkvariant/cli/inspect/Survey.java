package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.Failures;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;

/**
 * What some files hold, from all their footers and a sample of their rows.
 *
 * @param fileSizes those of the readable files, in ascending order
 * @param unreadable why each of the other files is left out
 */
record Survey(
        Path root,
        long rows,
        List<Long> fileSizes,
        List<ColumnSurvey> columns,
        List<String> unreadable) {

    /** A place is read with one type, so files that give its maps other keys are kept apart. */
    private record Key(String column, LogicalType placeType) {}

    static Survey of(Path root, List<DataFile> files, Scope scope) throws IOException {
        long rows = 0;
        List<Long> sizes = new ArrayList<>();
        Map<Key, ColumnSurvey> columns = new LinkedHashMap<>();
        BiFunction<String, VariantPlace, ColumnSurvey> surveyOf =
                (column, place) ->
                        columns.computeIfAbsent(
                                new Key(column, place.type()),
                                key -> new ColumnSurvey(column, place, scope));
        List<String> unreadable = new ArrayList<>();
        for (DataFile file : files) {
            try (ParquetFile parquet =
                    ParquetFile.open(new FlinkInputFile(file.in(root), file.size()))) {
                addColumns(file, parquet, surveyOf);
                rows += parquet.rowCount();
                sizes.add(file.size());
            } catch (IOException e) {
                unreadable.add(Failures.describe(e));
            }
        }
        for (ColumnSurvey column : columns.values()) {
            column.sample(root);
        }
        sizes.sort(null);
        return new Survey(root, rows, sizes, List.copyOf(columns.values()), unreadable);
    }

    boolean has(VariantPath path) {
        return path.steps().isEmpty()
                || columns.stream()
                        .flatMap(column -> column.entries().stream())
                        .anyMatch(entry -> entry.path().equals(path));
    }

    long bytes() {
        return fileSizes.stream().mapToLong(Long::longValue).sum();
    }

    long smallestFile() {
        return fileSizes.get(0);
    }

    long medianFile() {
        return fileSizes.get(fileSizes.size() / 2);
    }

    long largestFile() {
        return fileSizes.get(fileSizes.size() - 1);
    }

    private static void addColumns(
            DataFile file,
            ParquetFile parquet,
            BiFunction<String, VariantPlace, ColumnSurvey> surveyOf)
            throws IOException {
        List<RowType.RowField> fields = FileTypes.of(parquet).getFields();
        try {
            for (int i = 0; i < fields.size(); i++) {
                RowType.RowField field = fields.get(i);
                SchemaNode node = parquet.schema().children().get(i);
                surveyOf.apply(field.getName(), VariantPlace.WHOLE_COLUMN)
                        .addFile(file, parquet, node, field.getType());
                Iterator<SchemaNode> variants = variantsIn(node).iterator();
                for (VariantPlace place : VariantPlace.in(field.getType())) {
                    if (!place.way().isEmpty()) {
                        surveyOf.apply(field.getName(), place)
                                .addFile(file, parquet, variants.next(), new VariantType());
                    }
                }
            }
        } catch (RuntimeException e) {
            throw parquet.explain(e);
        }
    }

    private static Stream<SchemaNode> variantsIn(SchemaNode node) {
        return VariantLayouts.isVariant(node)
                ? Stream.of(node)
                : node.children().stream().flatMap(Survey::variantsIn);
    }
}
