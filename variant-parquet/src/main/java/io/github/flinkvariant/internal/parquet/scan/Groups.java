package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The partial aggregates of some rows. It is filled, then emptied, and not used again. */
final class Groups {
    private final List<ScanOutput> outputs;

    /** The outputs that are keys. No row with a failure is grouped, so those are not among them. */
    private final List<Integer> keyOutputs = new ArrayList<>();

    private final GroupKeys keys;
    private final Accumulator rows = new Accumulator(ScanOutput.Kind.ROWS, Vector.Form.INTEGER);

    /** By output, and null for a key. */
    private final @Nullable Accumulator[] accumulators;

    private final int[] groupOfRow = new int[FlatColumn.MAX_SPAN];
    private long rowCount;
    private int size = 1;
    private int emitted;

    /** The batch whose rows are each a group, if they are. */
    private @Nullable Batch ungrouped;

    Groups(Aggregation aggregation) {
        this.outputs = aggregation.outputs();
        this.accumulators = new Accumulator[outputs.size()];
        List<KeyCodes> codes = new ArrayList<>();
        for (int i = 0; i < accumulators.length; i++) {
            ScanOutput output = outputs.get(i);
            Vector.Form form = aggregation.formOf(output);
            if (output.kind() == ScanOutput.Kind.VALUE) {
                keyOutputs.add(i);
                codes.add(new KeyCodes(form, output.rounding()));
            } else if (output.kind().isAggregate()) {
                accumulators[i] =
                        output.kind() == ScanOutput.Kind.ROWS
                                ? rows
                                : new Accumulator(output.kind(), form);
            }
        }
        this.keys = new GroupKeys(codes);
        ensureGroups();
    }

    void add(Batch batch) {
        List<Vector> values = new ArrayList<>();
        keyOutputs.forEach(output -> values.add(outputs.get(output).of(batch)));
        keys.assign(values, batch.count(), groupOfRow);
        size = keys.size();
        accumulate(batch);
    }

    /**
     * Makes each row of a batch a group. It must be the only batch, and stay until it is emitted.
     */
    void addUngrouped(Batch batch) {
        Arrays.setAll(groupOfRow, row -> row);
        size = batch.count();
        ungrouped = batch;
        accumulate(batch);
    }

    /** Adds rows that all have null keys, given a summary of each input. */
    void add(long count, List<InputSummary> summaries) {
        rowCount += count;
        rows.addCount(0, count);
        for (int i = 0; i < accumulators.length; i++) {
            Accumulator accumulator = accumulators[i];
            if (accumulator != null && accumulator != rows) {
                InputSummary summary = summaries.get(outputs.get(i).input());
                if (outputs.get(i).kind() == ScanOutput.Kind.COUNT) {
                    accumulator.addCount(0, summary.values());
                } else {
                    accumulator.add(summary.bounds(), new int[2], 2);
                }
            }
        }
    }

    long rowCount() {
        return rowCount;
    }

    /** The number of groups that have a row. */
    long groupCount() {
        return IntStream.range(0, size).filter(group -> rows.count(group) > 0).count();
    }

    long retainedBytes() {
        long bytes = keys.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator == null ? 0 : accumulator.retainedBytes();
        }
        return bytes;
    }

    /** Puts the next groups into a vector for each output, and counts them. It is 0 at the end. */
    int emit(Vector[] out) {
        for (Vector vector : out) {
            vector.resetToNulls(Math.min(size - emitted, FlatColumn.MAX_SPAN));
        }
        List<Vector> keyVectors = keyOutputs.stream().map(output -> out[output]).toList();
        int count = 0;
        for (; emitted < size && count < FlatColumn.MAX_SPAN; emitted++) {
            if (rows.count(emitted) > 0) {
                if (ungrouped == null) {
                    keys.decode(emitted, keyVectors, count);
                }
                emitResults(emitted, out, count++);
            }
        }
        for (int i = 0; ungrouped != null && count > 0 && i < out.length; i++) {
            if (accumulators[i] == null) {
                out[i].resetTo(outputs.get(i).of(ungrouped), count);
            }
        }
        return count;
    }

    private void emitResults(int group, Vector[] out, int index) {
        for (int i = 0; i < out.length; i++) {
            Accumulator accumulator = accumulators[i];
            if (accumulator != null) {
                accumulator.get(group, out[i], index);
            }
        }
    }

    private void accumulate(Batch batch) {
        ensureGroups();
        rowCount += batch.count();
        if (size == 1) {
            rows.addCount(0, batch.count());
        } else {
            rows.addRows(groupOfRow, batch.count());
        }
        for (int i = 0; i < accumulators.length; i++) {
            Accumulator accumulator = accumulators[i];
            if (accumulator != null && accumulator != rows) {
                accumulator.add(batch.values(outputs.get(i).input()), groupOfRow, batch.count());
            }
        }
    }

    private void ensureGroups() {
        rows.ensureGroups(size);
        for (Accumulator accumulator : accumulators) {
            if (accumulator != null) {
                accumulator.ensureGroups(size);
            }
        }
    }
}
