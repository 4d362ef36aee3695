package io.github.flinkvariant.parquet.write;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.shredding.ScalarType;
import io.github.flinkvariant.shredding.ShreddingSchema;
import io.github.flinkvariant.shredding.ShreddingSchema.ArrayOf;
import io.github.flinkvariant.shredding.ShreddingSchema.Field;
import io.github.flinkvariant.shredding.ShreddingSchema.ObjectOf;
import io.github.flinkvariant.shredding.ShreddingSchema.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** The Parquet group of a VARIANT with a given shredding schema, and its leaves in file order. */
final class VariantColumns {
    private static final byte SPEC_VERSION = 1;
    private static final ScalarType BYTES = ScalarType.of(VariantType.BINARY);

    private final Set<VariantPath> bloomFilters;
    private final List<Column> leaves = new ArrayList<>();
    private final GroupType type;

    VariantColumns(
            ShreddingSchema schema, Position at, boolean annotate, Set<VariantPath> bloomFilters) {
        this.bloomFilters = bloomFilters;
        List<Type> fields = new ArrayList<>();
        fields.add(leaf(BYTES, at.child("metadata", REQUIRED), false));
        fields.addAll(valueFields(schema, at, VariantPath.ROOT));
        this.type =
                at.group(annotate ? LogicalTypeAnnotation.variantType(SPEC_VERSION) : null, fields);
    }

    GroupType type() {
        return type;
    }

    List<Column> leaves() {
        return leaves;
    }

    private List<Type> valueFields(ShreddingSchema schema, Position group, VariantPath path) {
        // The spec requires the value of a Variant that is not shredded at all.
        boolean unshredded =
                schema instanceof ShreddingSchema.Whole && path.equals(VariantPath.ROOT);
        Type value = leaf(BYTES, group.child("value", unshredded ? REQUIRED : OPTIONAL), false);
        Position typed = group.child("typed_value", OPTIONAL);
        if (schema instanceof Scalar scalar) {
            return List.of(value, leaf(scalar.type(), typed, bloomFilters.contains(path)));
        }
        if (schema instanceof ObjectOf object) {
            List<Type> fields = new ArrayList<>();
            for (Field field : object.fields()) {
                Position at = typed.child(field.name(), REQUIRED);
                VariantPath child = path.then(new PathStep.Key(field.name()));
                fields.add(at.group(null, valueFields(field.schema(), at, child)));
            }
            return List.of(value, typed.group(null, fields));
        }
        if (schema instanceof ArrayOf array) {
            Position list = typed.child("list", REPEATED);
            Position at = list.child("element", REQUIRED);
            VariantPath child = path.then(new PathStep.Wildcard());
            Type element = at.group(null, valueFields(array.element(), at, child));
            List<Type> repeated = List.of(list.group(null, List.of(element)));
            return List.of(value, typed.group(LogicalTypeAnnotation.listType(), repeated));
        }
        return List.of(value);
    }

    private Type leaf(ScalarType scalar, Position at, boolean bloomFilter) {
        Column column = new Column(at, LeafTypes.of(scalar, at), true, bloomFilter);
        leaves.add(column);
        return column.type();
    }
}
