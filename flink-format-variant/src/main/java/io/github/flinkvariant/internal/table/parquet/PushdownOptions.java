package io.github.flinkvariant.internal.table.parquet;

import static io.github.flinkvariant.table.parquet.VariantParquetOptions.IDENTIFIER;
import static io.github.flinkvariant.table.parquet.VariantParquetOptions.PUSHDOWN;
import static io.github.flinkvariant.table.parquet.VariantParquetOptions.READ_COLUMNS;
import static io.github.flinkvariant.table.parquet.VariantParquetOptions.READ_FILTER;
import static io.github.flinkvariant.table.parquet.VariantParquetOptions.READ_PATHS;
import static io.github.flinkvariant.table.parquet.VariantParquetOptions.READ_TOP;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.filter.RowFilter;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.table.FormatOptions;
import io.github.flinkvariant.internal.table.filter.RowFilterText;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumnText;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.internal.table.parquet.read.SqlVectorType;
import io.github.flinkvariant.internal.table.parquet.read.TopKey;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DelegatingConfiguration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** Writes and reads the options that narrow a scan to some paths and some rows. */
public final class PushdownOptions {
    private static final String PREFIX = IDENTIFIER + ".";

    private PushdownOptions() {}

    /** Whether a table has this format, allows pushdown, and is not narrowed already. */
    public static boolean accepts(Map<String, String> tableOptions) {
        return IDENTIFIER.equals(tableOptions.getOrDefault(FactoryUtil.FORMAT.key(), IDENTIFIER))
                && allows(tableOptions);
    }

    /** The same for the table of a {@link PushdownSource}, which need not name a format. */
    public static boolean allows(Map<String, String> tableOptions) {
        ReadableConfig options =
                new DelegatingConfiguration(Configuration.fromMap(tableOptions), PREFIX);
        return options.get(PUSHDOWN) && narrowingKey(options).isEmpty();
    }

    public static void putPaths(
            Map<String, String> tableOptions, String column, List<VariantPath> paths) {
        tableOptions.put(
                PREFIX + FormatOptions.keyFor(READ_PATHS, column),
                paths.stream().map(VariantPath::toString).collect(Collectors.joining(";")));
    }

    public static void putFilter(Map<String, String> tableOptions, RowFilter filter) {
        tableOptions.put(PREFIX + READ_FILTER.key(), RowFilterText.write(filter));
    }

    /** The table's schema must have these as physical columns. */
    public static void putColumns(
            Map<String, String> tableOptions, Map<String, ComputedColumn> columns) {
        tableOptions.put(PREFIX + READ_COLUMNS.key(), ComputedColumnText.write(columns));
    }

    public static void putTop(Map<String, String> tableOptions, TopKey top) {
        tableOptions.put(PREFIX + READ_TOP.key(), top.text());
    }

    /** What to read of the given columns, by options that lack the format's prefix. */
    public static ReadPlan readPlan(RowType columns, ReadableConfig options, ZoneId zone) {
        if (!options.get(PUSHDOWN)) {
            return ReadPlan.of(columns);
        }
        Map<String, List<VariantPath>> paths = new HashMap<>();
        for (String column : columns.getFieldNames()) {
            String key = FormatOptions.keyFor(READ_PATHS, column);
            FormatOptions.forColumn(options, READ_PATHS, column)
                    .ifPresent(text -> paths.put(column, parse(key, text, VariantPath::parseList)));
        }
        RowSelector selector =
                filter(options)
                        .<RowSelector>map(filter -> SqlVectorType.selector(filter, zone))
                        .orElse(RowSelector.ALL);
        String top = options.get(READ_TOP);
        if (top != null) {
            selector = parse(READ_TOP.key(), top, TopKey::parse).among(selector, zone);
        }
        Map<String, ComputedColumn> computed =
                options.getOptional(READ_COLUMNS)
                        .map(text -> parse(READ_COLUMNS.key(), text, ComputedColumnText::parse))
                        .orElse(Map.of());
        return new ReadPlan(columns, paths, selector, computed, zone);
    }

    /** The filter in options that lack the format's prefix. */
    public static Optional<RowFilter> filter(ReadableConfig options) {
        return options.getOptional(READ_FILTER)
                .filter(text -> options.get(PUSHDOWN))
                .map(text -> parse(READ_FILTER.key(), text, RowFilterText::parse));
    }

    /** Compaction reads with the writer's options, and would write back only what they leave. */
    static void refuseForWriting(ReadableConfig options) {
        Optional<String> key = narrowingKey(options);
        if (key.isPresent()) {
            throw new ValidationException(
                    Excerpts.quote(PREFIX + key.get())
                            + " is only for reading: compaction would drop the data that it"
                            + " leaves out. Remove it where you write.");
        }
    }

    private static Optional<String> narrowingKey(ReadableConfig options) {
        String pathsSuffix = READ_PATHS.key().substring(READ_PATHS.key().lastIndexOf('.'));
        return options.toMap().keySet().stream()
                .filter(
                        key ->
                                key.equals(READ_FILTER.key())
                                        || key.equals(READ_COLUMNS.key())
                                        || key.equals(READ_TOP.key())
                                        || key.endsWith(pathsSuffix))
                .findAny();
    }

    private static <T> T parse(String key, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (RuntimeException e) {
            throw new ValidationException(
                    "Invalid value for " + Excerpts.quote(PREFIX + key) + ": " + e.getMessage(), e);
        }
    }
}
