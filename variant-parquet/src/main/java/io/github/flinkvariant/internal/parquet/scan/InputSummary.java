package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroup;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.parquet.skip.StoredValue;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.path.VariantPath;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What a row group's statistics say exactly about an input. Each of its values is known to convert.
 *
 * @param values the number of rows in which it is not null
 * @param bounds its minimum and its maximum, which are null if it has no value
 */
record InputSummary(long values, Vector bounds) {
    /** Null unless one column of integers holds all of the input, and has statistics. */
    static @Nullable InputSummary of(ParquetFile file, RowGroup group, ScanInput input) {
        SchemaNode leaf = soleColumn(file, group, input);
        if (leaf == null || leaf.type().isBinary() || !file.hasOrderedBounds(leaf.firstColumn())) {
            return null;
        }
        Vector bounds = new Vector(2);
        if (!group.hasValues(leaf.firstColumn())) {
            bounds.resetToNulls(2);
            return new InputSummary(0, bounds);
        }
        Statistics statistics = group.chunk(leaf.firstColumn()).statistics;
        if (statistics == null
                || !statistics.isSetNull_count()
                || (statistics.isSetIs_min_value_exact() && !statistics.is_min_value_exact)
                || (statistics.isSetIs_max_value_exact() && !statistics.is_max_value_exact)) {
            return null;
        }
        StoredValue min = StoredValue.ofBound(statistics.min_value, leaf.type());
        StoredValue max = StoredValue.ofBound(statistics.max_value, leaf.type());
        // This kernel keeps the order, and takes every value between two that it takes.
        if (min == null
                || max == null
                || !(input.type().kernel(leaf.type()) instanceof Kernel.Multiply kernel)) {
            return null;
        }
        bounds.set(0, min.bits());
        bounds.set(1, max.bits());
        return kernel.apply(bounds.values, 2)
                ? new InputSummary(group.rowCount() - statistics.null_count, bounds)
                : null;
    }

    private static @Nullable SchemaNode soleColumn(
            ParquetFile file, RowGroup group, ScanInput input) {
        SchemaNode node = input.columnIn(file);
        VariantPath path = input.operand().path();
        if (node == null || node.isRepeated()) {
            return null;
        }
        if (path == null) {
            input.type().ordinary(node); // Refuses what reading the column would refuse.
            return node;
        }
        if (!VariantLayouts.isVariant(node)) {
            return null;
        }
        PathEnd end = PathEnd.of(file.layoutOf(node).root(), path);
        Typed.Scalar scalar = end.scalar();
        int untyped = end.group().valueColumn();
        return scalar == null || (untyped != ValueGroup.NO_COLUMN && group.hasValues(untyped))
                ? null
                : file.columns().get(scalar.column());
    }
}
