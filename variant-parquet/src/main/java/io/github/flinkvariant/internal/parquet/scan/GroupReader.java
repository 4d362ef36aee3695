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
 * out more than once, and the caller combines those. Without an aggregate, rows are not grouped. It
 * is not thread-safe.
 */
public final class GroupReader {
    /** Groups are emitted when they take this much. */
    private static final long MAX_GROUP_BYTES = 16 << 20;

    /** Grouping ends for good once it leaves more than this share of the rows. */
    private static final double MAX_USEFUL_SHARE = 0.9;

    private final RowSelector selector;
    private final Aggregation aggregation;
    private final Vector[] vectors;

    /** Groups that are complete, in the order of their rows. */
    private final Deque<Groups> complete = new ArrayDeque<>();

    private final Deque<RowGroup> rowGroups = new ArrayDeque<>();
    private Groups groups;
    private @Nullable ParquetFile file;
    private @Nullable EvaluatedBatches batches;
    private boolean grouping;

    public GroupReader(RowSelector selector, Aggregation aggregation) {
        this.selector = selector;
        this.aggregation = aggregation;
        this.groups = new Groups(aggregation);
        this.grouping =
                aggregation.outputs().stream().anyMatch(output -> output.kind().isAggregate());
        this.vectors =
                aggregation.outputs().stream()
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

    /**
     * Makes the groups so far come out next. Otherwise they wait for the rows of more splits. A
     * floating-point sum then goes on term by term, as a sum of sums would be rounded differently.
     */
    public void flush() {
        if (groups.rowCount() > 0) {
            complete.add(groups);
            groups = new Groups(aggregation);
            grouping &= !aggregation.addsFloatingPoint();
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
        } catch (ScanExpression.Failure e) {
            throw e;
        } catch (RuntimeException e) {
            throw current.explain(e);
        }
    }

    public Vector vector(int output) {
        return vectors[output];
    }

    private void add(Batch batch) {
        boolean ordered = dependsOnOrder(batch);
        if (ordered) {
            flush();
            grouping &= !aggregation.addsFloatingPoint();
        }
        if (ordered || !grouping || hasFailures(batch)) {
            Groups rows = new Groups(aggregation);
            rows.addUngrouped(batch);
            complete.add(rows);
            return;
        }
        groups.add(batch);
        if (groups.retainedBytes() > MAX_GROUP_BYTES || groups.rowCount() > Accumulator.MAX_ROWS) {
            grouping = groups.groupCount() < MAX_USEFUL_SHARE * groups.rowCount();
            flush();
        }
    }

    /** A row group that need not be read goes straight into the groups. */
    private void startRowGroup(ParquetFile current, RowGroup group) throws IOException {
        BitSet rows = selector.select(current, group);
        Explosion explosion = aggregation.explosion();
        List<InputSummary> summaries = summaries(current, group, rows);
        if (summaries != null) {
            groups.add(rows.cardinality(), summaries);
        } else if (!rows.isEmpty()
                && (explosion == null || explosion.container().columnIn(current) != null)) {
            RowGroupScan scan = new RowGroupScan(group, rows);
            batches =
                    new EvaluatedBatches(
                            explosion == null
                                    ? new VectorBatches(current, scan, aggregation.inputs())
                                    : new ExplodedBatches(
                                            current, scan, aggregation.inputs(), explosion),
                            aggregation);
        }
    }

    /** The text of a failure quotes its value, so such rows would hardly share a group. */
    private boolean hasFailures(Batch batch) {
        for (ScanOutput output : aggregation.outputs()) {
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
        boolean partly = rows.cardinality() < group.rowCount();
        if (!aggregation.needsOnlySummaries() || (partly && !aggregation.inputs().isEmpty())) {
            return null;
        }
        List<InputSummary> summaries = new ArrayList<>();
        for (ScanInput input : aggregation.inputs()) {
            InputSummary summary = InputSummary.of(current, group, input);
            if (summary == null) {
                return null;
            }
            summaries.add(summary);
        }
        return summaries;
    }

    private boolean dependsOnOrder(Batch batch) {
        for (ScanOutput output : aggregation.outputs()) {
            if (output.kind() != ScanOutput.Kind.ROWS
                    && Accumulator.dependsOnOrder(
                            output.kind(),
                            aggregation.formOf(output),
                            batch.values(output.input()),
                            batch.count())) {
                return true;
            }
        }
        return false;
    }
}
