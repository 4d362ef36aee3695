package io.github.flinkvariant.parquet.write;

import io.github.flinkvariant.parquet.Codec;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.shredding.infer.InferenceRules;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * How files are written. Sizes are in bytes.
 *
 * @param rollingSize the size at which the sink starts a new file, if it does
 * @param memory the budget of all open files of a thread, or 0 for a share of the heap
 * @param rules for each VARIANT, by its name in {@link ColumnNames}
 * @param bloomFilters the paths with a Bloom filter, by column; {@code $} for an ordinary column
 */
public record WriterSettings(
        Codec codec,
        int compressionLevel,
        long rowGroupSize,
        int pageSize,
        long rollingSize,
        long memory,
        int sampleRows,
        boolean annotateVariant,
        Map<String, InferenceRules> rules,
        Map<String, Set<VariantPath>> bloomFilters)
        implements Serializable {}
