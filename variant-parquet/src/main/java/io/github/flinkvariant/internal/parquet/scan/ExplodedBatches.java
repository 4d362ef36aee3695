package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.internal.parquet.read.FlatColumn;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroupScan;
import io.github.flinkvariant.internal.shredding.rebuild.ColumnChildren;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the children of an {@link Explosion} in batches. The inputs of a child's row are repeated
 * beside it. Each input of the child has cursors of its own, and all step together.
 */
final class ExplodedBatches implements ScanBatches {
    private final VectorBatches parents;
    private final List<Vector> repeated = new ArrayList<>();
    private final ChildReader[] readers;
    private final ColumnChildren[] steppers;
    private final List<Vector> vectors = new ArrayList<>();
    private final @Nullable Vector[] failures;
    private final int[] parentOf = new int[FlatColumn.MAX_SPAN];
    private int count;

    /** The place in its batch of the row whose children are being read, or of the next such. */
    private int parent;

    private boolean started;

    /** The file must have the container's column. */
    ExplodedBatches(
            ParquetFile file, RowGroupScan scan, List<ScanInput> inputs, Explosion explosion) {
        InputBinder binder = new InputBinder(file, scan);
        List<ChildReader> ofChild = new ArrayList<>();
        for (ScanInput input : inputs) {
            Vector vector = new Vector(FlatColumn.MAX_SPAN);
            vectors.add(vector);
            if (explosion.isOfChild(input)) {
                ofChild.add(new ChildReader(input, binder.children(explosion, input), vector));
            } else {
                repeated.add(vector);
            }
        }
        this.parents =
                new VectorBatches(
                        file,
                        scan,
                        inputs.stream().filter(input -> !explosion.isOfChild(input)).toList());
        this.readers = ofChild.toArray(ChildReader[]::new);
        this.steppers =
                ofChild.isEmpty()
                        ? new ColumnChildren[] {binder.children(explosion, null)}
                        : ofChild.stream()
                                .map(ChildReader::children)
                                .toArray(ColumnChildren[]::new);
        this.failures = new Vector[inputs.size()];
    }

    @Override
    public boolean next() {
        vectors.forEach(Vector::reset);
        count = 0;
        while (count == 0) {
            if (parent == parents.count()) {
                if (!parents.next()) {
                    return false;
                }
                parent = 0;
            }
            readChildren();
        }
        for (int input = 0; input < repeated.size(); input++) {
            Vector from = parents.values(input);
            Vector to = repeated.get(input);
            to.sharedBytes = from.sharedBytes;
            for (int i = 0; i < count; i++) {
                to.copy(i, from, parentOf[i]);
            }
        }
        return true;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public Vector values(int input) {
        return vectors.get(input);
    }

    @Override
    public Vector failures(int input) {
        Vector texts = failures[input] == null ? new Vector(parentOf.length) : failures[input];
        failures[input] = texts;
        texts.resetToFailures(values(input), count);
        return texts;
    }

    @Override
    public void retain(int[] indexes, int size) {
        vectors.forEach(vector -> vector.retain(indexes, size));
        count = size;
    }

    /** Reads until the batch is full, or that of the parents is used up. */
    private void readChildren() {
        long copied = 0;
        while (parent < parents.count()
                && count < parentOf.length
                && copied <= VectorBatches.MAX_COPIED_BYTES) {
            started = step();
            if (started) {
                for (ChildReader reader : readers) {
                    copied += reader.read(count);
                }
                parentOf[count++] = parent;
            } else {
                parent++;
            }
        }
    }

    private boolean step() {
        int moved = 0;
        for (ColumnChildren children : steppers) {
            if (!started) {
                children.start(parents.row(parent));
            }
            moved += children.next() ? 1 : 0;
        }
        if (moved > 0 && moved < steppers.length) {
            throw VariantException.malformed("the columns of an array differ in their lengths");
        }
        return moved > 0;
    }
}
