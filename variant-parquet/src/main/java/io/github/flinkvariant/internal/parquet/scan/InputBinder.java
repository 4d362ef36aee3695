package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowGroupScan;
import io.github.flinkvariant.internal.parquet.schema.FieldShape;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.internal.shredding.rebuild.ColumnChildren;
import io.github.flinkvariant.internal.shredding.rebuild.ColumnSearch;
import io.github.flinkvariant.internal.shredding.rebuild.ValueColumns;
import io.github.flinkvariant.internal.shredding.rebuild.VariantPrinter;
import io.github.flinkvariant.path.VariantPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the columns that hold a scan's inputs in one row group, and opens them. */
final class InputBinder {
    private final ParquetFile file;
    private final RowGroupScan flat;

    /** The inputs share these cursors, so a {@code value} column is decoded once for all. */
    private final RowGroupScan cursors;

    InputBinder(ParquetFile file, RowGroupScan scan) {
        this.file = file;
        this.flat = scan.fork();
        this.cursors = scan.fork();
    }

    InputReader bind(ScanInput input) {
        VectorType type = input.type();
        SchemaNode node = input.columnIn(file);
        VariantPath path = input.operand().path();
        if (node == null) {
            return new InputReader(type, null, null);
        }
        if (path == null) {
            return new InputReader(type, leaf(node, type, type.ordinary(node), false), null);
        }
        VariantLayout layout = layoutOf(node);
        ValueGroup root = layout.root();
        if (type.isPresence() && path.steps().isEmpty()) {
            LeafColumn levels = cursors.anyOf(root.firstColumn(), root.endColumn());
            return new InputReader(
                    type, null, new UntypedValues.Present(levels, root.level(), null));
        }
        PathEnd end = PathEnd.of(root, path);
        Typed typed = end.group().typed();
        boolean endsAtGroup = end.rest().steps().isEmpty();
        if (type.printing() == VectorType.Printing.ALL
                && endsAtGroup
                && (end.isInContainer() || path.steps().isEmpty())) {
            return new InputReader(type, null, printed(layout, end, type, cursors.fork()));
        }
        if (end.isInContainer()
                && endsAtGroup
                && type.printing() == VectorType.Printing.CONTAINERS) {
            RowGroupScan own = cursors.fork();
            return new InputReader(
                    type,
                    null,
                    new UntypedValues.PrintedIfTyped(
                            printed(layout, end, type, own), encoded(layout, end, own)));
        }
        if (end.isInContainer() && endsAtGroup && typed != null && type.isPresence()) {
            return new InputReader(
                    type,
                    null,
                    new UntypedValues.Present(
                            levelsOf(typed), typed.level(), encoded(layout, end, cursors)));
        }
        if (end.isInContainer() || !path.isSingular()) {
            ColumnSearch search =
                    new ColumnSearch(
                            layout, path, limitOf(path, type), !type.isPresence(), cursors.fork());
            return new InputReader(type, null, new UntypedValues.Searched(search));
        }
        Typed.Scalar scalar = end.scalar();
        return new InputReader(
                type,
                scalar == null ? null : typedLeaf(scalar, type),
                encoded(layout, end, cursors));
    }

    /** The children of an explosion, with what an input looks for in each, if anything. */
    ColumnChildren children(Explosion explosion, @Nullable ScanInput input) {
        ScanInput container = explosion.container();
        VariantPath path = input == null ? null : input.operand().path();
        return new ColumnChildren(
                layoutOf(Objects.requireNonNull(container.columnIn(file))),
                Objects.requireNonNull(container.operand().path()),
                input == null || path == null
                        ? null
                        : new ColumnChildren.Target(
                                path, limitOf(path, input.type()), !input.type().isPresence()),
                cursors.fork());
    }

    /** A search ends at the first match, unless a second would be an error. */
    private static int limitOf(VariantPath path, VectorType type) {
        return type.isPresence() || path.isSingular() ? 1 : 2;
    }

    private VariantLayout layoutOf(SchemaNode node) {
        if (node.isRepeated()
                || !(node.isAnnotatedVariant() || VariantLayouts.hasVariantFields(node))) {
            throw FieldShape.of(node).mismatch("VARIANT");
        }
        return file.layoutOf(node);
    }

    private LeafColumn levelsOf(Typed container) {
        if (container instanceof Typed.ObjectOf object) {
            return cursors.anyOf(object.firstColumn(), object.endColumn());
        }
        ValueGroup element = ((Typed.ArrayOf) container).element();
        return cursors.anyOf(element.firstColumn(), element.endColumn());
    }

    private static UntypedValues.Printed printed(
            VariantLayout layout, PathEnd end, VectorType type, RowGroupScan scan) {
        return new UntypedValues.Printed(
                new VariantPrinter(layout, end.group(), scan, type.zone()));
    }

    private static @Nullable UntypedValues encoded(
            VariantLayout layout, PathEnd end, RowGroupScan scan) {
        ValueColumns decoder = new ValueColumns(layout, scan);
        // Beside a typed column the values are mostly scalars, which need no metadata.
        LeafColumn column = decoder.open(end.group(), end.rest().steps().isEmpty());
        return column == null ? null : new UntypedValues.Encoded(column, decoder, end.rest());
    }

    private @Nullable LeafReader typedLeaf(Typed.Scalar scalar, VectorType type) {
        VariantBuilder builder = new VariantBuilder();
        VectorType.LeafSetter setter =
                type.isPresence()
                        ? (stored, out, index) -> out.set(index, 1)
                        : (stored, out, index) -> {
                            scalar.append(stored, builder);
                            type.set(builder.build().root(), out, index);
                        };
        boolean text = scalar.type().type() == VariantType.STRING;
        return leaf(file.columns().get(scalar.column()), type, setter, text);
    }

    private @Nullable LeafReader leaf(
            SchemaNode node, VectorType type, VectorType.LeafSetter setter, boolean checksText) {
        int column = node.firstColumn();
        return flat.hasValues(column)
                ? new LeafReader(
                        flat.openFlat(column), type.kernel(node.type()), setter, checksText)
                : null;
    }
}
