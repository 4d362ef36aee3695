package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.compaction.RowSample;
import io.github.flinkvariant.parquet.read.ParquetFile;
import io.github.flinkvariant.parquet.read.SchemaNode;
import io.github.flinkvariant.parquet.read.VariantLayouts;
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
import org.apache.flink.table.types.logical.VariantType;

/** One top-level column across all files, and for a VARIANT, the paths in it. */
final class ColumnSurvey {
    /** The share of rows from which a path counts as common. */
    static final double COMMON = 0.1;

    private static final int SAMPLE_ROWS = 10_000;

    private final String name;
    private final Map<String, Integer> filesByType = new TreeMap<>();
    private final Map<DataFile, Long> rowsOfVariantFiles = new LinkedHashMap<>();
    private final PathNode root = new PathNode();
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

    ColumnSurvey(String name) {
        this.name = name;
    }

    void addFile(DataFile file, ParquetFile parquet, SchemaNode column, LogicalType type) {
        if (type.is(LogicalTypeRoot.VARIANT)) {
            root.addLayout(parquet, VariantLayouts.of(column).root());
            rowsOfVariantFiles.put(file, parquet.rowCount());
        }
        filesByType.merge(type.copy(true).asSummaryString(), 1, Integer::sum);
        bytes += PathNode.compressedBytes(parquet, column.firstColumn(), column.endColumn());
    }

    /** Reads rows from all over the files, which alone show the paths that are not shredded. */
    void sample(Path directory) throws IOException {
        RowSample sample =
                new RowSample(
                        new RowType(List.of(new RowType.RowField(name, new VariantType()))),
                        rowsOfVariantFiles.values().stream().mapToLong(Long::longValue).sum(),
                        SAMPLE_ROWS);
        for (Map.Entry<DataFile, Long> file : rowsOfVariantFiles.entrySet()) {
            sample.add(file.getKey().in(directory), file.getKey().size(), file.getValue());
        }
        for (RowData row : sample.rows()) {
            if (!row.isNullAt(0)) {
                root.addValue(FlinkVariants.unwrap(row.getVariant(0)).root(), sampledRows);
            }
            sampledRows++;
        }
    }

    String name() {
        return name;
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
