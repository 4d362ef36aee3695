package io.github.flinkvariant.e2e.functions;

import static io.github.flinkvariant.e2e.functions.Comparison.show;

import io.github.flinkvariant.e2e.harness.Expressions.Bytes;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValidator;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Utf8;

/** Where we depart from Spark on purpose, under the titles that docs/from-spark.md uses. */
enum Difference {
    NEWER_TYPES("TIME and nanosecond values"),
    /** Otherwise one missing field would cost the whole record. */
    NULL_VALUE("NULL as the new value of an edit"),
    OVERFLOW("Overflow"),
    /** {@code 5d} is more likely five days. */
    JAVA_NUMERALS("Java's number syntax"),
    /** Flink would replace bytes that are not UTF-8 without notice. */
    BINARY_AS_TEXT("Binary values as STRING"),
    /** A result must not change when a job is replayed. */
    TIME_AS_TIMESTAMP("A time of day as a timestamp"),
    ZONE_AFTER_MINUTES("A zone after the minutes"),
    ISO_FORMS("Other forms of ISO 8601"),
    /** Flink's types do not hold these years. */
    YEAR_RANGE("Years outside 0000 to 9999"),
    WIDER_PATHS("Selectors and doubled quotes"),
    /** The specification orders keys by their UTF-8 bytes. */
    KEY_ORDER("Keys beyond U+FFFF"),
    /** Flink's ROW refuses such a name. */
    BLANK_KEYS("Blank keys in a schema"),
    STRICT_JSON("Text after a JSON value"),
    OVERSIZED_NUMBERS("Numbers that no type holds"),
    /** A value that passes must be safe in every function. */
    STRICT_VALIDATION("Validation");

    final String title;

    Difference(String title) {
        this.title = title;
    }

    boolean explains(Comparison each) {
        String call = each.call();
        String text = each.input().s();
        boolean weRefuse =
                each.weFail() || (call.startsWith("TRY_") && each.ours().result() == null);
        return switch (this) {
            case NEWER_TYPES ->
                    each.inputHolds(Difference::isNewerType)
                            && (!each.weFail()
                                    || show(each.ours())
                                            .matches("(?s).*Cannot (convert|change) .*"))
                            && (show(each.sparks()).contains("UNKNOWN_PRIMITIVE_TYPE")
                                    || call.startsWith("IS_VALID"));
            case NULL_VALUE ->
                    call.contains("CAST(NULL") && !weRefuse && show(each.sparks()).equals("NULL");
            case OVERFLOW ->
                    weRefuse && show(each.sparks()).matches("\"-?Infinity\"|9223372036854775807");
            case JAVA_NUMERALS -> weRefuse && isString(each, "5d");
            case BINARY_AS_TEXT ->
                    call.contains("STRING")
                            && each.inputHolds(value -> value.type() == VariantType.BINARY)
                            && (weRefuse || call.startsWith("TRY_"));
            case TIME_AS_TIMESTAMP ->
                    weRefuse && call.contains("_LTZ") && isString(each, "T?\\d+:.*");
            case ZONE_AFTER_MINUTES ->
                    !weRefuse && call.contains("TIMESTAMP") && isString(each, ".*T10:20Z");
            case ISO_FORMS ->
                    !weRefuse
                            && each.sparks().result() == null
                            && call.matches(".*(DATE|TIMESTAMP).*")
                            && isString(each, "20240229(T102030Z)?|2024-02-29(t.*|.*:30,5)");
            case YEAR_RANGE ->
                    weRefuse && show(each.sparks()).matches("\"[+-]\\d{4,}-\\d\\d-\\d\\d.*");
            case WIDER_PATHS ->
                    text.contains("$.*")
                            || text.matches("(?s).*(''|\\[\\*]|\\.\\.|\\[-|\\$ |\\[ |\\[\\d{10}).*")
                                    && show(each.sparks()).contains("_PATH]");
            case KEY_ORDER ->
                    !each.weFail()
                            && show(each.sparks()).contains("MALFORMED")
                            && each.inputHolds(value -> hasKey(value, "😀") && hasKey(value, "Ａ"));
            case BLANK_KEYS -> call.startsWith("SCHEMA_OF") && show(each.sparks()).contains("``: ");
            case STRICT_JSON ->
                    weRefuse && call.contains("JSON_TO") && text.matches(".* garbage|1 2");
            case OVERSIZED_NUMBERS ->
                    weRefuse && call.contains("JSON_TO") && text.matches("\\de-?\\d{3}|\\d{39,}");
            case STRICT_VALIDATION ->
                    text.equals(Samples.DAMAGED)
                            && show(each.ours()).equals("false")
                            && show(each.sparks()).equals("true")
                            && isCutShortOrNotUtf8(each.input().v());
        };
    }

    /** A schema in Spark's type names, respelled with Flink's. */
    static String inFlinksWords(String schema) {
        return schema.replaceAll("OBJECT<>|VOID", "VARIANT")
                .replace("OBJECT<", "ROW<")
                .replace(": ", " ")
                .replaceAll("(\\d),(\\d)", "$1, $2")
                .replace("BINARY", "BYTES")
                .replace("UUID", "STRING")
                .replaceAll("TIMESTAMP\\b", "TIMESTAMP_LTZ(6)")
                .replace("TIMESTAMP_NTZ", "TIMESTAMP(6)");
    }

    private static boolean isCutShortOrNotUtf8(Bytes bytes) {
        try {
            new VariantValidator().validate(new EncodedVariant(bytes.metadata(), bytes.value()));
            return false;
        } catch (VariantException e) {
            return e.reason() == VariantException.Reason.INVALID_UNICODE
                    || e.getMessage().endsWith("runs past its bytes")
                    || e.getMessage().contains("an offset lies outside");
        }
    }

    private static boolean isNewerType(VariantValue value) {
        return value.type() == VariantType.TIME || value.type().name().endsWith("_NANOS");
    }

    private static boolean isString(Comparison each, String pattern) {
        return each.inputHolds(
                value ->
                        value.type() == VariantType.STRING && value.stringValue().matches(pattern));
    }

    private static boolean hasKey(VariantValue value, String key) {
        return value.type() == VariantType.OBJECT && value.asObject().get(Utf8.encode(key)) != null;
    }
}
