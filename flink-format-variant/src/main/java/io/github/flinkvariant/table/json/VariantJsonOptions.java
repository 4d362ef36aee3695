package io.github.flinkvariant.table.json;

import static org.apache.flink.configuration.ConfigOptions.key;

import java.util.List;
import org.apache.flink.configuration.ConfigOption;

/** The options of the {@code variant-json} format, without its prefix. */
public final class VariantJsonOptions {
    public static final String IDENTIFIER = "variant-json";

    public static final ConfigOption<String> FIELD_PATH =
            key("fields.#.path")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("Where the column's value is in the record.");

    public static final ConfigOption<String> RECORDS_PATH =
            key("records-path")
                    .stringType()
                    .noDefaultValue()
                    .withDescription("Gives one row for each element of an array, as in $[*].");

    public static final ConfigOption<Boolean> IGNORE_PARSE_ERRORS =
            flag("ignore-parse-errors", "Skips bad records, counts them and logs a sample.");

    public static final ConfigOption<String> ERROR_COLUMN =
            key("error-column")
                    .stringType()
                    .noDefaultValue()
                    .withDescription(
                            "A ROW<reason STRING, original BYTES> column. A bad record gives a row"
                                    + " with only this column set.");

    public static final ConfigOption<Boolean> ALLOW_DUPLICATE_KEYS =
            flag("allow-duplicate-keys", "Lets the last of an object's repeated keys win.");

    public static final ConfigOption<Boolean> OVERSIZED_NUMBERS_AS_STRINGS =
            flag(
                    "oversized-numbers-as-strings",
                    "Keeps a number that neither a decimal nor a double can hold as a string.");

    public static final ConfigOption<Boolean> ONE_RECORD_PER_LINE =
            flag("one-record-per-line", "Lets a large uncompressed file be read in splits.");

    public static final List<ConfigOption<?>> ALL =
            List.of(
                    FIELD_PATH,
                    RECORDS_PATH,
                    IGNORE_PARSE_ERRORS,
                    ERROR_COLUMN,
                    ALLOW_DUPLICATE_KEYS,
                    OVERSIZED_NUMBERS_AS_STRINGS,
                    ONE_RECORD_PER_LINE);

    private VariantJsonOptions() {}

    /** An option's key as a user writes it, for messages. */
    static String quoted(ConfigOption<?> option) {
        return "'" + IDENTIFIER + "." + option.key() + "'";
    }

    private static ConfigOption<Boolean> flag(String name, String description) {
        return key(name).booleanType().defaultValue(false).withDescription(description);
    }
}
