package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.compaction.rewrite.RowSample;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/** One top-level column, or a VARIANT inside one, across all files, with a VARIANT's paths. */
final class ColumnSurvey {
    /** The share of rows from which a path counts as common. */
    static final double COMMON = 0.1;

    private static final int SAMPLE_ROWS = 10_000;

    private final String column;
    private final VariantPlace place;
    private final Scope scope;
    private final Map<String, Integer> filesByType = new TreeMap<>();
    private final Map<DataFile, Long> rowsOfVariantFiles = new LinkedHashMap<>();
    private final PathNode root = new PathNode();
    private final PathBudget shreddedPaths = new PathBudget();
    private boolean omitsCommonPaths;
    private long bytes;
    private int sampledRows;

    /**
     * A path that is shredded somewhere, or is common.
     *
     * @param presence the share of the sampled rows that have it
     * @param branches for each step, whether more paths follow under the same parent
     */
    record Entry(VariantPath path, PathNode node, double presence, List<Boolean> branches) {
        boolean isCommonButNotShredded() {
            return node.filesByType().isEmpty() && !path.steps().isEmpty();
        }
    }

    ColumnSurvey(String column, VariantPlace place, Scope scope) {
        this.scope = scope;
        this.column = column;
        this.place = place;
    }

    void addFile(DataFile file, ParquetFile parquet, SchemaNode node, LogicalType type) {
        if (type.is(LogicalTypeRoot.VARIANT)) {
            root.addLayout(parquet, VariantLayouts.of(node).root(), shreddedPaths);
            rowsOfVariantFiles.put(file, parquet.rowCount());
        }
        filesByType.merge(type.copy(true).asSummaryString(), 1, Integer::sum);
        bytes += PathNode.compressedBytes(parquet, node.firstColumn(), node.endColumn());
    }

    /** Reads rows from all over the files, which alone show the paths that are not shredded. */
    void sample(Path directory) throws IOException {
        VariantPlace inRow = place.inField(column);
        RowSample sample =
                new RowSample(
                        (RowType) inRow.type(),
                        rowsOfVariantFiles.values().stream().mapToLong(Long::longValue).sum(),
                        SAMPLE_ROWS);
        for (Map.Entry<DataFile, Long> file : rowsOfVariantFiles.entrySet()) {
            sample.add(file.getKey().in(directory), file.getKey().size(), file.getValue());
        }
        List<List<VariantValue>> rows = new ArrayList<>();
        for (RowData row : sample.rows()) {
            rows.add(inRow.find(row).map(value -> FlinkVariants.unwrap(value).root()).toList());
        }
        sampledRows = rows.size();
        int commonRows = (int) Math.ceil(sampledRows * COMMON);
        SampleCounter counter = new SampleCounter(rows, commonRows);
        counter.countInto(root);
        omitsCommonPaths = counter.omitsPaths();
    }

    /**
     * Adds the types that some paths of a top-level VARIANT have in the rows outside the sample.
     */
    void addTypesOfAllRows(Path directory, List<Entry> entries) throws IOException {
        ReadPlan plan =
                new ReadPlan(
                        (RowType) place.inField(column).type(),
                        Map.of(column, entries.stream().map(Entry::path).toList()),
                        RowSelector.ALL);
        for (DataFile file : rowsOfVariantFiles.keySet()) {
            try (ParquetRowReader reader = ParquetRowReader.open(file.in(directory), plan)) {
                for (RowData row = reader.read(); row != null; row = reader.read()) {
                    if (!row.isNullAt(0)) {
                        VariantValue value = FlinkVariants.unwrap(row.getVariant(0)).root();
                        entries.forEach(entry -> entry.node().addType(entry.path().find(value)));
                    }
                }
            }
        }
    }

    String name() {
        return column + place.way();
    }

    boolean isTopLevel() {
        return place.way().isEmpty();
    }

    Map<String, Integer> filesByType() {
        return filesByType;
    }

    long bytes() {
        return bytes;
    }

    int sampledRows() {
        return sampledRows;
    }

    /** Whether there are more paths to show than {@link #entries} has. */
    boolean omitsPaths() {
        return omitsCommonPaths || shreddedPaths.isExceeded();
    }

    int variantFiles() {
        return rowsOfVariantFiles.size();
    }

    /** The root first, and each path before those beneath it. Empty for an ordinary column. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        if (variantFiles() > 0) {
            collect(new Entry(VariantPath.ROOT, root, presence(root), List.of()), entries);
        }
        return entries;
    }

    private void collect(Entry entry, List<Entry> entries) {
        entries.add(entry);
        List<Map.Entry<PathStep, PathNode>> shown =
                entry.node().children().stream()
                        .filter(child -> isShown(child.getValue()))
                        .filter(child -> scope.shows(entry.path().then(child.getKey())))
                        .toList();
        for (int i = 0; i < shown.size(); i++) {
            List<Boolean> branches = new ArrayList<>(entry.branches());
            branches.add(i < shown.size() - 1);
            PathNode node = shown.get(i).getValue();
            VariantPath path = entry.path().then(shown.get(i).getKey());
            collect(new Entry(path, node, presence(node), branches), entries);
        }
    }

    private boolean isShown(PathNode node) {
        return !node.filesByType().isEmpty() || presence(node) >= COMMON;
    }

    private double presence(PathNode node) {
        return (double) node.sampledRows() / Math.max(1, sampledRows);
    }
}
