package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumn;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.column.LeafValue;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.shredding.rebuild.VariantRebuilder;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows of one row group to a sink. Ordinary values pass as their physical type stores them,
 * so none is converted and none can be out of range. Variants are rebuilt whole.
 */
final class RowCopier {
    /** A few bytes of levels can describe billions of elements. */
    private static final int MAX_ELEMENTS = 1 << 24;

    private final LeafColumns columns;
    private final EntrySink sink;
    private final SortKeyReader keys;
    private final Step root;

    /** The sink's number for the next column, while the steps are being built. */
    private int nextColumn;

    /** Copies what lies at one slot of a row. The steps form a tree that mirrors the schema. */
    private interface Step {
        void copy(int row, int slot, int repetitionLevel) throws IOException;
    }

    /** The output's schema is a {@link SchemaUnion} that includes the input's. */
    RowCopier(
            SchemaNode output,
            SchemaNode input,
            LeafColumns columns,
            EntrySink sink,
            SortKeyReader keys) {
        this.columns = columns;
        this.sink = sink;
        this.keys = keys;
        this.root = group(output, input);
    }

    /** Copies a row that comes after all those copied so far, and returns its number. */
    int copy(int row) {
        try {
            root.copy(row, 0, 0);
            return row;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A field of a group that is present. The field may be missing, null, empty or repeated. */
    private Step field(SchemaNode output, @Nullable SchemaNode input) {
        int first = nextColumn;
        if (input == null) {
            nextColumn +=
                    (int)
                            output.depthFirst().stream()
                                    .filter(node -> node.children().isEmpty())
                                    .count();
            return nulls(output, first);
        }
        Step present =
                output.isLeaf()
                        ? leaf(output, input)
                        : output.isVariantWithoutFields() ? variant(input) : group(output, input);
        if (input.isRequired()) {
            return present;
        }
        Step absent = nulls(output, first);
        Step whenDefined = input.isRepeated() ? elements(input, present) : present;
        LeafColumn levels = levelsOf(input);
        int depth = input.repetitionLevel() - (input.isRepeated() ? 1 : 0);
        int defined = input.definitionLevel();
        return (row, slot, repetition) ->
                (levels.seek(row, depth, slot) < defined ? absent : whenDefined)
                        .copy(row, slot, repetition);
    }

    private Step group(SchemaNode output, SchemaNode input) {
        FieldsByName inputs = new FieldsByName(input);
        Step[] fields = new Step[output.children().size()];
        for (int i = 0; i < fields.length; i++) {
            SchemaNode field = output.children().get(i);
            fields[i] = field(field, inputs.take(field));
        }
        if (!inputs.remaining().isEmpty()) {
            throw changed(inputs.remaining().get(0));
        }
        return (row, slot, repetition) -> {
            for (Step field : fields) {
                field.copy(row, slot, repetition);
            }
        };
    }

    /** All elements of a list, from the one that its levels are at. */
    private Step elements(SchemaNode input, Step element) {
        LeafColumn levels = levelsOf(input);
        int depth = input.repetitionLevel();
        return (row, listSlot, listRepetition) -> {
            int slot = levels.slot(depth);
            int repetition = listRepetition;
            do {
                if (slot >= MAX_ELEMENTS) {
                    throw input.error("has more than " + MAX_ELEMENTS + " elements in a row");
                }
                element.copy(row, slot, repetition);
                repetition = depth;
            } while (levels.nextElement(row, depth, slot++));
        };
    }

    private Step leaf(SchemaNode output, SchemaNode input) {
        if (!input.isLeaf() || !input.type().equals(output.type())) {
            throw changed(input);
        }
        int column = nextColumn++;
        LeafColumn cursor = columns.open(input.firstColumn());
        int depth = input.repetitionLevel();
        boolean binary = input.type().isBinary();
        return (row, slot, repetition) -> {
            cursor.seek(row, depth, slot);
            if (!cursor.hasValue()) {
                throw outOfStep(input);
            }
            LeafValue value = cursor.value();
            if (binary) {
                sink.writeBytes(column, repetition, value.bytes(), value.offset(), value.length());
            } else {
                sink.writeNumber(column, repetition, value.bits());
            }
        };
    }

    private Step variant(SchemaNode input) {
        int column = nextColumn++;
        VariantRebuilder rebuilder =
                new VariantRebuilder(VariantLayouts.of(input), List.of(VariantPath.ROOT), columns);
        return (row, slot, repetition) -> {
            try {
                EncodedVariant variant = rebuilder.rebuild(row, slot);
                if (variant == null) {
                    throw outOfStep(input);
                }
                VariantValue value = variant.root();
                keys.offer(column, value);
                sink.writeVariant(column, repetition, value);
            } catch (VariantException e) {
                throw input.error("holds a value that cannot be read. " + e.getMessage());
            }
        };
    }

    /** A null or an empty list, in each column from {@code first} up to the latest. */
    private Step nulls(SchemaNode output, int first) {
        int end = nextColumn;
        int definitionLevel = output.definitionLevel() - 1;
        return (row, slot, repetition) -> {
            for (int column = first; column < end; column++) {
                sink.writeNull(column, repetition, definitionLevel);
            }
        };
    }

    /** The same cursor on each call, once the columns beneath the node have been opened. */
    private LeafColumn levelsOf(SchemaNode input) {
        return columns.anyOf(input.firstColumn(), input.endColumn());
    }

    private static ParquetDecodingException outOfStep(SchemaNode input) {
        return input.error("is damaged. Its levels do not match the other columns");
    }

    private static ParquetDecodingException changed(SchemaNode input) {
        return input.error("has changed since the file's footer was first read");
    }
}
