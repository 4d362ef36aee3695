package io.github.flinkvariant.table.parquet;

import static io.github.flinkvariant.internal.parquet.write.WriterSettings.DEFAULT;
import static io.github.flinkvariant.internal.parquet.write.WriterSettings.DEFAULT_RULES;
import static org.apache.flink.configuration.ConfigOptions.key;

import io.github.flinkvariant.parquet.Codec;
import java.util.List;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.MemorySize;

/** The options of {@code variant-parquet}, without that prefix. A {@code #} stands for a column. */
@PublicEvolving
public final class VariantParquetOptions {
    public static final String IDENTIFIER = "variant-parquet";

    public static final ConfigOption<Codec> COMPRESSION =
            key("compression")
                    .enumType(Codec.class)
                    .defaultValue(DEFAULT.codec())
                    .withDescription("zstd, snappy, gzip, lz4_raw or none.");

    public static final ConfigOption<Integer> COMPRESSION_LEVEL =
            key("compression-level")
                    .intType()
                    .defaultValue(DEFAULT.compressionLevel())
                    .withDescription("1 to 22 for zstd, and 1 to 9 for gzip.");

    public static final ConfigOption<MemorySize> ROW_GROUP_SIZE =
            key("row-group-size")
                    .memoryType()
                    .defaultValue(new MemorySize(DEFAULT.rowGroupSize()))
                    .withDescription("The size of a row group in the file.");

    public static final ConfigOption<MemorySize> PAGE_SIZE =
            key("page-size")
                    .memoryType()
                    .defaultValue(new MemorySize(DEFAULT.pageSize()))
                    .withDescription("The size of a page before compression.");

    public static final ConfigOption<MemorySize> WRITER_MEMORY =
            key("writer-memory")
                    .memoryType()
                    .noDefaultValue()
                    .withDescription(
                            "One budget for all files that a subtask has open. By default a"
                                    + " share of a quarter of the heap, and at most 256 MB.");

    public static final ConfigOption<Boolean> INFER =
            key("shredding.infer")
                    .booleanType()
                    .defaultValue(true)
                    .withDescription("If false, only an explicit schema is shredded.");

    public static final ConfigOption<Integer> MAX_WIDTH =
            key("shredding.max-width")
                    .intType()
                    .defaultValue(DEFAULT_RULES.maxWidth())
                    .withDescription("The most typed leaf columns for one VARIANT column.");

    public static final ConfigOption<Integer> MAX_DEPTH =
            key("shredding.max-depth")
                    .intType()
                    .defaultValue(DEFAULT_RULES.maxDepth())
                    .withDescription("Values more than this many steps deep stay whole.");

    public static final ConfigOption<Integer> SAMPLE_ROWS =
            key("shredding.sample-rows")
                    .intType()
                    .defaultValue(DEFAULT.sampleRows())
                    .withDescription("The rows that inference looks at, spread over its buffer.");

    public static final ConfigOption<Double> MIN_FREQUENCY =
            key("shredding.min-frequency")
                    .doubleType()
                    .defaultValue(DEFAULT_RULES.minFrequency())
                    .withDescription(
                            "The share of rows that must have a path for it to be shredded.");

    public static final ConfigOption<String> SHREDDING_SCHEMA =
            key("fields.#.shredding-schema")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("A Flink type by which the column is always shredded.");

    public static final ConfigOption<String> SHREDDING_EXCLUDE =
            key("fields.#.shredding-exclude")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("Paths that inference never shreds, separated by ';'.");

    public static final ConfigOption<String> BLOOM_FILTER_PATHS =
            key("fields.#.bloom-filter-paths")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("Paths that get a Bloom filter, separated by ';'.");

    public static final ConfigOption<Boolean> ANNOTATE_VARIANT =
            key("annotate-variant")
                    .booleanType()
                    .defaultValue(DEFAULT.annotateVariant())
                    .withDescription("Write the VARIANT logical type, which old readers refuse.");

    public static final ConfigOption<Boolean> PUSHDOWN =
            key("pushdown")
                    .booleanType()
                    .defaultValue(true)
                    .withDescription(
                            "Read only the paths that a query uses, and skip by its filters.");

    public static final ConfigOption<String> READ_PATHS =
            key("fields.#.read-paths")
                    .stringType()
                    .noDefaultValue()
                    .withDescription(
                            "Set by the planner: the only paths to read, separated by ';'.");

    public static final ConfigOption<String> READ_FILTER =
            key("read-filter")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("Set by the planner: rows that fail it are left out.");

    public static final ConfigOption<String> READ_COLUMNS =
            key("read-columns")
                    .stringType()
                    .noDefaultValue()
                    .withDescription(
                            "Set by the planner: the typed paths and aggregates that a scan computes.");

    public static final ConfigOption<String> READ_TOP =
            key("read-top")
                    .stringType()
                    .noDefaultValue()
                    .withDescription(
                            "Set by the planner: rows that cannot be among the first in this order are left out.");

    /** Every option above. */
    public static final List<ConfigOption<?>> ALL =
            List.of(
                    COMPRESSION,
                    COMPRESSION_LEVEL,
                    ROW_GROUP_SIZE,
                    PAGE_SIZE,
                    WRITER_MEMORY,
                    INFER,
                    MAX_WIDTH,
                    MAX_DEPTH,
                    SAMPLE_ROWS,
                    MIN_FREQUENCY,
                    SHREDDING_SCHEMA,
                    SHREDDING_EXCLUDE,
                    BLOOM_FILTER_PATHS,
                    ANNOTATE_VARIANT,
                    PUSHDOWN,
                    READ_PATHS,
                    READ_FILTER,
                    READ_COLUMNS,
                    READ_TOP);

    private VariantParquetOptions() {}
}
