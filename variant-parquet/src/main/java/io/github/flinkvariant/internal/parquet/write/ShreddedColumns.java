package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.shredding.ColumnSink;
import io.github.flinkvariant.internal.shredding.ColumnSinks;
import io.github.flinkvariant.internal.shredding.FieldAdder;
import io.github.flinkvariant.internal.shredding.ShreddingSchema;
import io.github.flinkvariant.internal.shredding.ShreddingSchema.ArrayOf;
import io.github.flinkvariant.internal.shredding.ShreddingSchema.ObjectOf;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import io.github.flinkvariant.internal.shredding.VariantShredder;
import io.github.flinkvariant.internal.shredding.infer.GrowingSchema;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The column writers of one VARIANT in one row group, behind their shredder.
 *
 * <p>Only the footer names a file's columns, so its first row group can gain columns up to its end.
 */
final class ShreddedColumns extends ColumnGroup implements VariantBacklog.Target, ColumnSinks {
    private final Function<ShreddingSchema, SchemaNode> groups;
    private final GrowingSchema schema;
    private final Set<VariantPath> bloomFilters;
    private final SizeCheckInterval sizeChecks;
    private final PageEncoder encoder;

    /** In the order that they were made. */
    private final List<ColumnWriter> columns = new ArrayList<>();

    private final List<ColumnWriter> spares = new ArrayList<>();

    private final Map<List<String>, ColumnWriter> columnsByName = new HashMap<>();
    private final VariantShredder shredder;

    /** {@code groups} gives a schema's group, with the leaves numbered from 0. */
    ShreddedColumns(
            GrowingSchema schema,
            boolean mayGrow,
            Function<ShreddingSchema, SchemaNode> groups,
            Set<VariantPath> bloomFilters,
            SizeCheckInterval sizeChecks,
            PageEncoder encoder) {
        this.groups = groups;
        this.schema = schema;
        this.bloomFilters = bloomFilters;
        this.sizeChecks = sizeChecks;
        this.encoder = encoder;
        ShreddingSchema shredding = schema.toSchema();
        SchemaNode group = groups.apply(shredding);
        VariantLayout layout = VariantLayouts.of(group);
        List<SchemaNode> leaves = group.leaves();
        Set<Integer> filtered = new HashSet<>();
        for (VariantPath path : bloomFilters) {
            ValueGroup position = groupAt(layout, path);
            if (position != null && position.typed() instanceof Typed.Scalar scalar) {
                filtered.add(scalar.column());
            }
        }
        for (SchemaNode leaf : leaves) {
            addColumn(leaf, filtered.contains(leaf.firstColumn()));
        }
        Map<Typed.ObjectOf, FieldAdder> adders = new HashMap<>();
        if (mayGrow && schema.hasRoom()) {
            collectAdders(shredding, layout.root(), VariantPath.ROOT, adders);
        }
        this.shredder = new VariantShredder(layout, this, adders);
    }

    @Override
    public ColumnSink get(int index) {
        return columns.get(index);
    }

    @Override
    public ColumnSink newSpare(int index) {
        ColumnWriter spare =
                new ColumnWriter(Column.of(columns.get(index).node(), true, false), encoder);
        spares.add(spare);
        return spare;
    }

    @Override
    public void write(int repetitionLevel, VariantValue value) throws IOException {
        beginEntry(repetitionLevel);
        shredder.write(repetitionLevel, value);
        sizeChecks.addBytes(value.sizeInBytes() + (long) value.metadata().sizeInBytes());
    }

    @Override
    public void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        beginEntry(repetitionLevel);
        shredder.writeNull(repetitionLevel, definitionLevel);
    }

    /** The schema with the fields that have been added. */
    ShreddingSchema shredding() {
        return schema.toSchema();
    }

    long unshreddedBytes() {
        return shredder.unshreddedBytes();
    }

    @Override
    void measure(BufferSizes sizes) {
        sizes.retained += shredder.retainedBytes();
        for (ColumnWriter column : columns) {
            column.measure(sizes);
        }
        for (ColumnWriter spare : spares) {
            sizes.retained += spare.retainedBytes();
        }
    }

    @Override
    void closePages() throws IOException {
        shredder.flush();
        for (ColumnWriter column : columns) {
            column.closePage();
        }
        for (ColumnWriter spare : spares) {
            spare.closePage();
        }
    }

    @Override
    List<ColumnChunk> finishRowGroup() throws IOException {
        shredder.flush();
        List<ColumnChunk> chunks = new ArrayList<>();
        for (SchemaNode leaf : groups.apply(shredding()).leaves()) {
            chunks.add(Objects.requireNonNull(columnsByName.get(leaf.names())).finish());
        }
        return chunks;
    }

    private void beginEntry(int repetitionLevel) throws IOException {
        if (repetitionLevel == 0 && sizeChecks.endRow()) {
            shredder.flush();
            for (ColumnWriter column : columns) {
                column.closeFullPage();
            }
            for (ColumnWriter spare : spares) {
                spare.closeFullPage();
            }
        }
    }

    private void addColumn(SchemaNode leaf, boolean bloomFilter) {
        ColumnWriter column = new ColumnWriter(Column.of(leaf, true, bloomFilter), encoder);
        columns.add(column);
        columnsByName.put(leaf.names(), column);
    }

    private void collectAdders(
            @Nullable ShreddingSchema shredding,
            ValueGroup layout,
            VariantPath path,
            Map<Typed.ObjectOf, FieldAdder> adders) {
        if (shredding instanceof ArrayOf array && layout.typed() instanceof Typed.ArrayOf typed) {
            VariantPath elements = path.then(new PathStep.Wildcard());
            collectAdders(array.element(), typed.element(), elements, adders);
        } else if (shredding instanceof ObjectOf object
                && layout.typed() instanceof Typed.ObjectOf typed) {
            if (object.complete()) {
                adders.put(typed, new Adder(path));
            }
            for (Map.Entry<String, ValueGroup> field : typed.fields().entrySet()) {
                VariantPath child = path.then(new PathStep.Key(field.getKey()));
                collectAdders(object.field(field.getKey()), field.getValue(), child, adders);
            }
        }
    }

    private static @Nullable ValueGroup groupAt(VariantLayout layout, VariantPath path) {
        ValueGroup group = layout.root();
        for (PathStep step : path.steps()) {
            Typed typed = group == null ? null : group.typed();
            if (typed instanceof Typed.ObjectOf object && step instanceof PathStep.Key key) {
                group = object.fields().get(key.name());
            } else if (typed instanceof Typed.ArrayOf array && step instanceof PathStep.Wildcard) {
                group = array.element();
            } else {
                return null;
            }
        }
        return group;
    }

    /** Adds the fields of one object. */
    private final class Adder implements FieldAdder {
        private final VariantPath object;

        Adder(VariantPath object) {
            this.object = object;
        }

        @Override
        public boolean hasRoom() {
            return schema.hasRoom();
        }

        @Override
        public @Nullable ValueGroup add(String key, VariantValue first) {
            if (!schema.add(object, key, first)) {
                return null;
            }
            VariantPath path = object.then(new PathStep.Key(key));
            SchemaNode group = groups.apply(schema.branchTo(path));
            ValueGroup field = Objects.requireNonNull(groupAt(VariantLayouts.of(group), path));
            Typed.Scalar typed = (Typed.Scalar) Objects.requireNonNull(field.typed());
            List<SchemaNode> leaves = group.leaves();
            int at = columns.size();
            addColumn(leaves.get(field.valueColumn()), false);
            addColumn(leaves.get(typed.column()), bloomFilters.contains(path));
            return new ValueGroup(
                    field.level(),
                    field.depth(),
                    at,
                    at + 2,
                    at,
                    new Typed.Scalar(typed.level(), at + 1, typed.type(), typed.binary()));
        }
    }
}
