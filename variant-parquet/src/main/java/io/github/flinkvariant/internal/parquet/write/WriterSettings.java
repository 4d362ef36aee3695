package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.parquet.schema.NamedColumn;
import io.github.flinkvariant.internal.shredding.infer.InferenceRules;
import io.github.flinkvariant.parquet.Codec;
import io.github.flinkvariant.path.VariantPath;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * How files are written. Sizes are in bytes, and columns go by their {@link NamedColumn} names.
 *
 * @param rollingSize the size at which the sink starts a new file, if it does
 * @param rules for each VARIANT that does not follow {@link #DEFAULT_RULES}
 * @param bloomFilters the paths with a Bloom filter, by column; {@code $} for an ordinary column
 */
public record WriterSettings(
        Codec codec,
        int compressionLevel,
        long rowGroupSize,
        int pageSize,
        long rollingSize,
        int sampleRows,
        boolean annotateVariant,
        Map<String, InferenceRules> rules,
        Map<String, Set<VariantPath>> bloomFilters)
        implements Serializable {

    public static final WriterSettings DEFAULT =
            new WriterSettings(
                    Codec.ZSTD,
                    3,
                    128 << 20,
                    2 << 20,
                    Long.MAX_VALUE,
                    4096,
                    true,
                    Map.of(),
                    Map.of());

    public static final InferenceRules DEFAULT_RULES =
            new InferenceRules(300, 50, 0.01, null, Set.of(), Set.of());

    public InferenceRules rulesOf(String column) {
        return rules.getOrDefault(column, DEFAULT_RULES);
    }

    Set<VariantPath> bloomFiltersOf(String column) {
        return bloomFilters.getOrDefault(column, Set.of());
    }
}
