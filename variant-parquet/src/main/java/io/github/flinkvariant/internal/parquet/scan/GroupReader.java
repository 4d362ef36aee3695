package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroup;
import io.github.flinkvariant.internal.parquet.read.RowGroupScan;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the selected rows of some splits as partial aggregates, in bounded memory. A key may come
 * out more than once, and the caller combines those. It is not thread-safe.
 */
public final class GroupReader {
    /** Groups are emitted when they take this much. */
    private static final long MAX_GROUP_BYTES = 16 << 20;

    /** Grouping ends for good once it leaves more than this share of the rows. */
    private static final double MAX_USEFUL_SHARE = 0.9;

    private static final long NEGATIVE_ZERO = Double.doubleToRawLongBits(-0.0);

    private final RowSelector selector;
    private final List<ScanInput> inputs;
    private final List<ScanOutput> outputs;
    private final Vector[] vectors;

    /** Groups that are complete, in the order of their rows. */
    private final Deque<Groups> complete = new ArrayDeque<>();

    private final Deque<RowGroup> rowGroups = new ArrayDeque<>();
    private Groups groups;
    private @Nullable ParquetFile file;
    private @Nullable VectorBatches batches;
    private boolean grouping = true;

    public GroupReader(RowSelector selector, List<ScanInput> inputs, List<ScanOutput> outputs) {
        this.selector = selector;
        this.inputs = inputs;
        this.outputs = outputs;
        this.groups = new Groups(inputs, outputs);
        this.vectors =
                outputs.stream()
                        .map(output -> new Vector(FlatColumn.MAX_SPAN))
                        .toArray(Vector[]::new);
    }

    /**
     * Goes on to a split, when there is no work left. A position within the split is refused, as no
     * position lies between two groups.
     */
    public void start(ParquetFile next, FileSplit split) throws IOException {
        if (split.position() > 0) {
            throw new IllegalArgumentException(
                    "A scan that aggregates cannot resume within a split");
        }
        file = next;
        rowGroups.addAll(next.rowGroups(split));
    }

    /** Makes the groups so far come out next. Otherwise they wait for the rows of more splits. */
    public void flush() {
        if (groups.rowCount() > 0) {
            complete.add(groups);
            groups = new Groups(inputs, outputs);
        }
    }

    public boolean hasWork() {
        return !complete.isEmpty() || batches != null || !rowGroups.isEmpty();
    }

    /**
     * Does some work, of at most one row group, and counts the groups that it has put into the
     * vectors. That is often none.
     */
    public int next() throws IOException {
        ParquetFile current = Objects.requireNonNull(file);
        try {
            if (!complete.isEmpty()) {
                int count = complete.getFirst().emit(vectors);
                if (count == 0) {
                    complete.removeFirst();
                }
                return count;
            }
            if (batches == null) {
                startRowGroup(current, rowGroups.removeFirst());
            }
            while (batches != null && complete.isEmpty()) {
                if (batches.next()) {
                    add(batches);
                } else {
                    batches = null;
                }
            }
            return 0;
        } catch (RuntimeException e) {
            throw current.explain(e);
        }
    }

    public Vector vector(int output) {
        return vectors[output];
    }

    private void add(VectorBatches batch) {
        boolean ordered = dependsOnOrder(batch);
        if (ordered) {
            flush();
        }
        if (ordered || !grouping || hasFailures(batch)) {
            Groups rows = new Groups(inputs, outputs);
            rows.addUngrouped(batch);
            complete.add(rows);
            return;
        }
        groups.add(batch);
        if (groups.retainedBytes() > MAX_GROUP_BYTES) {
            grouping = groups.groupCount() < MAX_USEFUL_SHARE * groups.rowCount();
            flush();
        }
    }

    /** A row group that need not be read goes straight into the groups. */
    private void startRowGroup(ParquetFile current, RowGroup group) throws IOException {
        BitSet rows = selector.select(current, group);
        List<InputSummary> summaries = summaries(current, group, rows);
        if (summaries != null) {
            groups.add(rows.cardinality(), summaries);
        } else if (!rows.isEmpty()) {
            batches = new VectorBatches(current, new RowGroupScan(group, rows), inputs);
        }
    }

    /** The text of a failure quotes its value, so such rows would hardly share a group. */
    private boolean hasFailures(VectorBatches batch) {
        for (ScanOutput output : outputs) {
            if (output.kind() == ScanOutput.Kind.FAILURE
                    && batch.values(output.input()).hasFailures()) {
                return true;
            }
        }
        return false;
    }

    /** A summary of each input, if those give every output for just these rows. */
    private @Nullable List<InputSummary> summaries(
            ParquetFile current, RowGroup group, BitSet rows) {
        for (ScanOutput output : outputs) {
            ScanOutput.Kind kind = output.kind();
            if (kind == ScanOutput.Kind.VALUE
                    || kind == ScanOutput.Kind.SUM
                    || kind == ScanOutput.Kind.WIDE_SUM) {
                return null;
            }
        }
        List<InputSummary> summaries = new ArrayList<>();
        for (ScanInput input : inputs) {
            InputSummary summary =
                    rows.cardinality() == group.rowCount()
                            ? InputSummary.of(current, group, input)
                            : null;
            if (summary == null) {
                return null;
            }
            summaries.add(summary);
        }
        return summaries;
    }

    /**
     * An engine that compares with {@code <} keeps the first of two zeros, and NaN only if it comes
     * first. So it must see such values in their place among the rows.
     */
    private boolean dependsOnOrder(VectorBatches batch) {
        for (ScanOutput output : outputs) {
            if ((output.kind() == ScanOutput.Kind.MIN || output.kind() == ScanOutput.Kind.MAX)
                    && inputs.get(output.input()).type().form() == Vector.Form.FLOATING) {
                long[] values = batch.values(output.input()).values;
                for (int i = 0; i < batch.count(); i++) {
                    if (values[i] == NEGATIVE_ZERO
                            || Double.isNaN(Double.longBitsToDouble(values[i]))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
