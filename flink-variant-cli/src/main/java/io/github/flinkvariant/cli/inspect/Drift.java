package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.cli.console.Progress;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Reads every row of some periods in their order, and finds how their paths changed. */
final class Drift {
    private final Path root;
    private final @Nullable TextRecords text;
    private final Map<Integer, String> namesById;
    private final PathBudget budget = new PathBudget();
    private final Map<String, PathHistory> columns = new TreeMap<>();
    private final List<Read> periods = new ArrayList<>();
    private long rows;

    /** A period that had rows. */
    record Read(String name, long rows) {}

    /** A change in a VARIANT column. */
    record Finding(String column, Change change) {}

    /**
     * @param text null for Parquet
     * @param namesById a table's columns, as its files may have earlier names; empty for a
     *     directory
     */
    Drift(Path root, @Nullable TextRecords text, Map<Integer, String> namesById) {
        this.namesById = namesById;
        this.root = root;
        this.text = text;
    }

    void read(List<Period> inOrder, Progress progress) throws IOException {
        long total = inOrder.stream().mapToLong(period -> DataFile.totalSize(period.files())).sum();
        long done = 0;
        for (Period period : inOrder) {
            rows = 0;
            for (DataFile file : period.files()) {
                progress.update(done, total);
                if (text != null) {
                    text.read(root, file, this::addRecord);
                } else if (file.size() > 0) {
                    addParquet(file);
                }
                done += file.size();
            }
            if (rows > 0) {
                columns.values()
                        .forEach(
                                column ->
                                        column.endPeriod(periods.size(), rows, !periods.isEmpty()));
                periods.add(new Read(period.name(), rows));
            }
        }
    }

    List<Read> periods() {
        return periods;
    }

    /** By period, and then by column and path. */
    List<Finding> findings(Scope scope) {
        List<Finding> findings = new ArrayList<>();
        columns.forEach(
                (name, column) ->
                        column.within(scope)
                                .flatMap(path -> path.changes().stream())
                                .forEach(change -> findings.add(new Finding(name, change))));
        findings.sort(
                Comparator.comparingInt((Finding finding) -> finding.change().period())
                        .thenComparing(Finding::column)
                        .thenComparing(finding -> finding.change().path().toString()));
        return findings;
    }

    boolean hasPathOf(Scope scope) {
        return columns.values().stream()
                .flatMap(column -> column.within(scope))
                .anyMatch(history -> history.path().equals(scope.under()));
    }

    boolean omitsPaths() {
        return budget.isExceeded();
    }

    private boolean addRecord(RowData row) throws IOException {
        rows++;
        if (!row.isNullAt(0)) {
            add(TextRecords.COLUMN, List.of(row.getVariant(0)));
        }
        return true;
    }

    private void addParquet(DataFile file) throws IOException {
        try (ParquetFile parquet =
                ParquetFile.open(new FlinkInputFile(file.in(root), file.size()))) {
            List<RowType.RowField> fields = FileTypes.of(parquet).getFields();
            for (int i = 0; i < fields.size(); i++) {
                RowType.RowField field = fields.get(i);
                OptionalInt id = parquet.schema().children().get(i).fieldId();
                String name =
                        namesById.isEmpty() || id.isEmpty()
                                ? field.getName()
                                : namesById.get(id.getAsInt());
                if (name != null) {
                    for (VariantPlace place : VariantPlace.in(field.getType())) {
                        addPlace(parquet, place.inField(field.getName()), name + place.way());
                    }
                }
            }
            rows += parquet.rowCount();
        }
    }

    private void addPlace(ParquetFile parquet, VariantPlace inRow, String name) throws IOException {
        ParquetRowReader reader =
                new ParquetRowReader(parquet, ReadPlan.of((RowType) inRow.type()), FileSplit.WHOLE);
        for (RowData row = reader.read(); row != null; row = reader.read()) {
            add(name, inRow.find(row).toList());
        }
    }

    /** Adds what one row has in a column. */
    private void add(String column, List<Variant> values) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new ClosedByInterruptException();
        }
        PathHistory history =
                columns.computeIfAbsent(column, name -> new PathHistory(VariantPath.ROOT, budget));
        for (int i = 0; i < values.size(); i++) {
            history.add(FlinkVariants.unwrap(values.get(i)).root(), i == 0);
        }
    }
}
