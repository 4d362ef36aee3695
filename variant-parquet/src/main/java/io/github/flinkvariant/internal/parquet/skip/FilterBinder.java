package io.github.flinkvariant.internal.parquet.skip;

import io.github.flinkvariant.internal.filter.OperandType;
import io.github.flinkvariant.internal.filter.OperandType.Kind;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroup;
import io.github.flinkvariant.internal.parquet.schema.ColumnType;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import java.util.List;

/** Finds the leaf columns that hold a filter's operands in one file's layout. */
record FilterBinder(ParquetFile file, RowGroup group, ZoneId zone) {
    Probe bind(RowFilter filter) {
        if (filter instanceof RowFilter.And and) {
            return Probe.all(and.parts().stream().map(this::bind).toList());
        }
        if (filter instanceof RowFilter.Or or) {
            return Probe.any(or.parts().stream().map(this::bind).toList());
        }
        RowFilter.In in = ((RowFilter.Test) filter).bounds();
        SchemaNode column = file.schema().child(in.operand().column());
        for (String field : in.operand().fields()) {
            if (column != null && (column.isLeaf() || column.isRepeated())) {
                return Probe.EVERY_ROW;
            }
            column = column == null ? null : column.child(field);
        }
        if (column == null) {
            return alwaysNull(in.orNull());
        }
        VariantPath path = in.operand().path();
        if (path == null) {
            return column.isLeaf() && !column.isRepeated()
                    ? asStored(in, column.firstColumn())
                    : Probe.EVERY_ROW;
        }
        if (!VariantLayouts.isVariant(column) || column.isRepeated() || !path.isSingular()) {
            return Probe.EVERY_ROW;
        }
        VariantLayout layout = file.layoutOf(column);
        if (path.steps().isEmpty() && in.operand().type().kind() == Kind.VARIANT) {
            return asStored(in, layout.metadataColumn());
        }
        return atPath(in, PathEnd.of(layout.root(), path));
    }

    private Probe atPath(RowFilter.In in, PathEnd end) {
        Typed.Scalar scalar = end.scalar();
        if (scalar != null) {
            return Probe.any(List.of(typedValue(in, scalar), value(in, end, false)));
        }
        return end.isInContainer() ? Probe.EVERY_ROW : value(in, end, in.orNull());
    }

    private Probe asStored(RowFilter.In in, int column) {
        return probe(in, column, new StoredKeys(typeOf(column), in.operand().type()), in.orNull());
    }

    private Probe typedValue(RowFilter.In in, Typed.Scalar scalar) {
        OperandType operand = in.operand().type();
        ColumnType stored = typeOf(scalar.column());
        // A conversion that fails gives NULL, which matters only if NULL matches.
        if (operand.kind() == Kind.VARIANT
                || (keepsValues(stored, operand) && !(in.orNull() && mayFail(stored, operand)))) {
            return asStored(in, scalar.column());
        }
        ColumnKeys keys = new ConvertedKeys(scalar, stored, operand, zone);
        return probe(in, scalar.column(), keys, in.orNull());
    }

    /** Whether each value that converts stays equal, or within the slack of a floating range. */
    private static boolean keepsValues(ColumnType stored, OperandType operand) {
        return StoredKeys.areAlike(stored, operand)
                && (operand.scale() >= StoredKeys.scaleOf(stored)
                        || operand.kind() == Kind.APPROXIMATE_NUMBER);
    }

    private static boolean mayFail(ColumnType stored, OperandType operand) {
        return stored.kind() != ColumnType.Kind.STRING || operand.limitsLength();
    }

    private Probe value(RowFilter.In in, PathEnd end, boolean nullMatches) {
        int column = end.group().valueColumn();
        if (column == ValueGroup.NO_COLUMN) {
            return alwaysNull(nullMatches);
        }
        ColumnKeys keys = new EncodedKeys(end.rest(), in.operand().type().conversion(zone));
        return probe(in, column, keys, nullMatches);
    }

    private Probe probe(RowFilter.In in, int column, ColumnKeys keys, boolean nullMatches) {
        ColumnCondition condition = new ColumnCondition(in, typeOf(column), keys);
        return new ColumnProbe(file, group, column, condition, nullMatches);
    }

    private static Probe alwaysNull(boolean nullMatches) {
        return nullMatches ? Probe.EVERY_ROW : Probe.NO_ROW;
    }

    private ColumnType typeOf(int column) {
        return file.columns().get(column).type();
    }
}
