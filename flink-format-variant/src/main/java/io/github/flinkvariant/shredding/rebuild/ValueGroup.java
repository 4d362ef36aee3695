package io.github.flinkvariant.shredding.rebuild;

import io.github.flinkvariant.shredding.ShreddingSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code value} and {@code typed_value} of one position in a Variant.
 *
 * @param level the definition level at which the group is not null
 * @param depth the number of lists around it, which is its repetition level
 * @param firstColumn the first leaf column beneath it
 * @param endColumn the column after its last
 * @param valueColumn the index of {@code value}, or {@link #NO_COLUMN}
 */
public record ValueGroup(
        int level,
        int depth,
        int firstColumn,
        int endColumn,
        int valueColumn,
        @Nullable Typed typed) {
    public static final int NO_COLUMN = -1;

    /** What is shredded here, without the columns' places. */
    public ShreddingSchema schema() {
        if (typed instanceof Typed.ObjectOf object) {
            List<ShreddingSchema.Field> fields = new ArrayList<>();
            for (Map.Entry<String, ValueGroup> field : object.fields().entrySet()) {
                fields.add(new ShreddingSchema.Field(field.getKey(), field.getValue().schema()));
            }
            return new ShreddingSchema.ObjectOf(fields);
        }
        if (typed instanceof Typed.ArrayOf array) {
            return new ShreddingSchema.ArrayOf(array.element().schema());
        }
        return typed instanceof Typed.Scalar scalar
                ? new ShreddingSchema.Scalar(scalar.type())
                : new ShreddingSchema.Whole();
    }
}
