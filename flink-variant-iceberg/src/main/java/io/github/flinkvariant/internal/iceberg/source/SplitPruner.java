package io.github.flinkvariant.internal.iceberg.source;

import io.github.flinkvariant.internal.iceberg.prune.VariantBoundsFilter;
import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.apache.iceberg.flink.source.assigner.DefaultSplitAssigner;
import org.apache.iceberg.flink.source.assigner.SplitAssigner;
import org.apache.iceberg.flink.source.assigner.SplitAssignerFactory;
import org.apache.iceberg.flink.source.split.IcebergSourceSplit;
import org.apache.iceberg.flink.source.split.IcebergSourceSplitState;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.TableScanUtil;

/**
 * Takes from the splits that Iceberg has planned the files that Variant bounds rule out, and packs
 * the rest anew. Their statistics are dropped, so that no checkpoint holds them.
 *
 * @param hasNameMapping whether files may lack the columns of their partitions
 */
record SplitPruner(
        VariantBoundsFilter bounds,
        long splitSize,
        int lookback,
        long openFileCost,
        boolean hasNameMapping)
        implements SplitAssignerFactory {
    @Override
    public SplitAssigner createAssigner() {
        return createAssigner(List.of());
    }

    @Override
    public SplitAssigner createAssigner(Collection<IcebergSourceSplitState> state) {
        return new DefaultSplitAssigner(null, state) {
            @Override
            public void onDiscoveredSplits(Collection<IcebergSourceSplit> splits) {
                super.onDiscoveredSplits(prune(splits));
            }
        };
    }

    private List<IcebergSourceSplit> prune(Collection<IcebergSourceSplit> splits) {
        // The parts of a file share its entry, and two entries may name one file.
        Set<DataFile> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        IdentityHashMap<PartitionSpec, SpecText> specs = new IdentityHashMap<>();
        List<FileScanTask> files = new ArrayList<>();
        for (IcebergSourceSplit split : splits) {
            for (FileScanTask task : split.task().files()) {
                if (seen.add(task.file()) && bounds.mayMatch(task.file())) {
                    files.add(wholeFile(task, specs.computeIfAbsent(task.spec(), SpecText::new)));
                }
            }
        }
        List<IcebergSourceSplit> packed = new ArrayList<>();
        TableScanUtil.planTasks(
                        TableScanUtil.splitFiles(CloseableIterable.withNoopClose(files), splitSize),
                        splitSize,
                        lookback,
                        openFileCost)
                .forEach(task -> packed.add(IcebergSourceSplit.fromCombinedScanTask(task)));
        return packed;
    }

    private FileScanTask wholeFile(FileScanTask task, SpecText text) {
        DataFileReader.checkReadable(task.file());
        task.deletes().forEach(DataFileReader::checkReadable);
        return new BaseFileScanTask(
                forSplit(task.file()),
                task.deletes().stream().map(this::forSplit).toArray(DeleteFile[]::new),
                text.schema(),
                text.spec(),
                ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
    }

    /** Splits travel as JSON, from which Iceberg cannot read a NaN or an infinity back. */
    private <F extends ContentFile<F>> F forSplit(F file) {
        F copy = file.copyWithoutStats();
        StructLike partition = copy.partition();
        for (int i = 0; i < partition.size() && !hasNameMapping; i++) {
            Object value = partition.get(i, Object.class);
            if ((value instanceof Float || value instanceof Double)
                    && !Double.isFinite(((Number) value).doubleValue())) {
                partition.set(i, null);
            }
        }
        return copy;
    }

    /** A spec and its schema as tasks carry them. */
    private record SpecText(String schema, String spec) {
        SpecText(PartitionSpec spec) {
            this(SchemaParser.toJson(spec.schema()), PartitionSpecParser.toJson(spec));
        }
    }
}
