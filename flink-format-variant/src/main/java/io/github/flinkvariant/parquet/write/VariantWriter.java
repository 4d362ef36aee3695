package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.shredding.ShreddingSchema;
import io.github.flinkvariant.shredding.infer.InferenceRules;
import io.github.flinkvariant.shredding.infer.SchemaInference;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.flink.types.variant.Variant;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Writes a VARIANT field. Each row group starts in a backlog of whole values and moves to shredded
 * columns once that is full. The first backlog is the sample for the file's schema. Later ones only
 * spare a file that gets few rows from holding hundreds of column writers.
 */
final class VariantWriter extends FieldWriter implements ColumnGroup {
    private static final long SAMPLE_BYTES = 64 << 20;
    private static final long BACKLOG_BYTES = 1 << 20;

    private final InferenceRules rules;
    private final Set<VariantPath> bloomFilters;
    private final WriterSettings settings;
    private final PageEncoder encoder;
    private final VariantBacklog backlog = new VariantBacklog();

    private @Nullable ShreddingSchema schema;
    private @Nullable ShreddedColumns columns;
    private @Nullable VariantBuilder canonicalizer;
    private long valueBytes;
    private long unshreddedBytes;

    VariantWriter(
            Position position,
            InferenceRules rules,
            Set<VariantPath> bloomFilters,
            WriterSettings settings,
            PageEncoder encoder) {
        super(position);
        this.rules = rules;
        this.bloomFilters = bloomFilters;
        this.settings = settings;
        this.encoder = encoder;
    }

    @Override
    long writeValue(Object variant, int repetitionLevel) throws IOException {
        VariantValue value = FlinkVariants.unwrap((Variant) variant).root();
        if (!value.metadata().isFlaggedSorted()) {
            // Flink's own builder orders fields as UTF-16, which other readers would not find.
            if (canonicalizer == null) {
                canonicalizer = new VariantBuilder();
            }
            value = canonicalizer.canonicalize(value).root();
        }
        startShreddingIfDue(repetitionLevel);
        if (columns == null) {
            backlog.add(repetitionLevel, value);
        } else {
            columns.write(repetitionLevel, value);
        }
        valueBytes += value.sizeInBytes();
        return value.sizeInBytes() + (long) value.metadata().sizeInBytes();
    }

    @Override
    void writeNull(int repetitionLevel, int definitionLevel) throws IOException {
        startShreddingIfDue(repetitionLevel);
        if (columns == null) {
            backlog.addNull(repetitionLevel, definitionLevel);
        } else {
            columns.writeNull(repetitionLevel, definitionLevel);
        }
    }

    @Override
    Type type() {
        return layout().type();
    }

    @Override
    public void measure(BufferSizes sizes) {
        sizes.open += backlog.size();
        sizes.retained += backlog.retainedBytes();
        if (columns != null) {
            columns.measure(sizes);
        }
    }

    @Override
    public void closePages() throws IOException {
        startShredding().closePages();
    }

    @Override
    public List<ColumnChunk> finishRowGroup() throws IOException {
        ShreddedColumns finished = startShredding();
        unshreddedBytes += finished.unshreddedBytes();
        columns = null;
        canonicalizer = null;
        return finished.finishRowGroup();
    }

    /** The file's schema, which is inferred from the backlog when it is first needed. */
    ShreddingSchema schema() {
        if (schema == null) {
            SchemaInference inference = new SchemaInference(rules);
            if (rules.maxWidth() > 0) {
                backlog.sample(settings.sampleRows(), inference::add);
            }
            schema = inference.schema();
        }
        return schema;
    }

    void setSchema(ShreddingSchema inferredElsewhere) {
        schema = inferredElsewhere;
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "%s has %d fields shredded and %.1f%% of its bytes left in value",
                Excerpts.quote(position.toString()),
                schema().width(),
                100.0 * unshreddedBytes / Math.max(1, valueBytes));
    }

    private void startShreddingIfDue(int repetitionLevel) throws IOException {
        if (columns == null
                && repetitionLevel == 0
                && backlog.size() >= (schema == null ? SAMPLE_BYTES : BACKLOG_BYTES)) {
            startShredding();
        }
    }

    /** Moves the backlog to shredded columns, unless that has happened in this row group. */
    ShreddedColumns startShredding() throws IOException {
        if (columns == null) {
            List<Column> leaves = layout().leaves();
            columns = new ShreddedColumns(schema(), position, leaves, new Pace(settings), encoder);
            backlog.drainTo(columns);
        }
        return columns;
    }

    private VariantColumns layout() {
        return new VariantColumns(schema(), position, settings.annotateVariant(), bloomFilters);
    }
}
