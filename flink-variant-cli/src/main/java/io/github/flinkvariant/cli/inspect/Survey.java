package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.Failures;
import io.github.flinkvariant.cli.sql.Lake;
import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.parquet.read.ParquetFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/**
 * What some files hold, from all their footers and a sample of their rows.
 *
 * @param fileSizes those of the readable files, in ascending order
 * @param unreadable why each of the other files is left out
 */
record Survey(
        long rows, List<Long> fileSizes, List<ColumnSurvey> columns, List<String> unreadable) {

    static Survey of(Lake lake) throws IOException {
        long rows = 0;
        List<Long> sizes = new ArrayList<>();
        Map<String, ColumnSurvey> columns = new LinkedHashMap<>();
        List<String> unreadable = new ArrayList<>();
        for (DataFile file : lake.files()) {
            try (ParquetFile parquet = ParquetFile.open(file.in(lake.root()), file.size())) {
                addColumns(file, parquet, columns);
                rows += parquet.rowCount();
                sizes.add(file.size());
            } catch (IOException e) {
                unreadable.add(Failures.describe(e));
            }
        }
        for (ColumnSurvey column : columns.values()) {
            column.sample(lake.root());
        }
        sizes.sort(null);
        return new Survey(rows, sizes, List.copyOf(columns.values()), unreadable);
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
            DataFile file, ParquetFile parquet, Map<String, ColumnSurvey> columns)
            throws IOException {
        List<RowType.RowField> fields = parquet.rowType().getFields();
        try {
            for (int i = 0; i < fields.size(); i++) {
                columns.computeIfAbsent(fields.get(i).getName(), ColumnSurvey::new)
                        .addFile(
                                file,
                                parquet,
                                parquet.schema().children().get(i),
                                fields.get(i).getType());
            }
        } catch (RuntimeException e) {
            throw parquet.explain(e);
        }
    }
}
