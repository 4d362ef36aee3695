package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.parquet.write.WriterSettings;
import io.github.flinkvariant.internal.shredding.infer.InferenceRules;
import io.github.flinkvariant.internal.shredding.infer.SchemaInference;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import io.github.flinkvariant.internal.table.parquet.write.OutputColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Infers each Variant's shredding from the rows that it is given. It keeps none of them. */
final class ShreddingSample implements EntrySink {
    private final Map<Integer, SchemaInference> inferences = new HashMap<>();

    ShreddingSample(List<NamedColumn> columns, WriterSettings settings) {
        for (int i = 0; i < columns.size(); i++) {
            InferenceRules rules = settings.rulesOf(columns.get(i).name());
            if (columns.get(i).isVariant() && rules.maxWidth() > 0) {
                inferences.put(i, new SchemaInference(rules));
            }
        }
    }

    boolean needsRows() {
        return !inferences.isEmpty();
    }

    @Override
    public void writeVariant(int column, int repetitionLevel, VariantValue value) {
        SchemaInference inference = inferences.get(column);
        if (inference != null) {
            inference.add(value);
        }
    }

    /** The file has {@code scale} rows for each row of the sample. */
    void applyTo(OutputColumns output, double scale) {
        inferences.forEach(
                (column, inference) -> {
                    long values = Math.round(inference.rows() * scale);
                    output.shredAs(column, inference.schema(values, null));
                });
    }
}
