package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.parquet.skip.DriftingRows;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded expressions and conditions over {@link DriftingRows}, none of which can fail. */
public final class RandomQueries {
    private static final List<String> NUMBER_PATHS =
            List.of(
                    "$.n",
                    "$.n",
                    "$.d",
                    "$.o.x",
                    "$[\"o.x\"]",
                    "$.l[0].k",
                    "$.s",
                    "$.l[-1].k",
                    "$.l[?@.k > 0].k");
    private static final List<String> PATHS =
            List.of(
                    "$",
                    "$.n",
                    "$.s",
                    "$.d",
                    "$.b",
                    "$.t",
                    "$.o",
                    "$.o.x",
                    "$.o.y",
                    "$.n.x",
                    "$.l",
                    "$.l[1]",
                    "$.l[*].k",
                    "$.o.*",
                    "$..x",
                    "$.l[1:].k",
                    "$[\"n\",\"o\"]",
                    "$[?@.x > 0].y",
                    "$.l[?@.k < $.n]",
                    "$.gone");
    private static final List<String> NUMBER_TYPES =
            List.of(
                    "TINYINT",
                    "INT",
                    "BIGINT",
                    "DECIMAL(10, 1)",
                    "DECIMAL(25, 3)",
                    "FLOAT",
                    "DOUBLE");
    private static final List<String> COMPARISONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");

    private static final List<String> PATTERNS =
            List.of("a%", "%b", "%ö%", "%xé", "-%1%", "1%1", "%1%0%", "a", "a_", "😀%");

    private final Random random;

    public RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    /** An expression of type STRING. */
    public String text() {
        String path = pick(PATHS);
        return switch (random.nextInt(10)) {
            case 0 -> "VARIANT_TO_JSON(VARIANT_GET(v, '" + path + "'))";
            case 1 -> "VARIANT_TO_JSON(VARIANT_PICK(v, '$.o.y', '" + pick(NUMBER_PATHS) + "'))";
            case 2 -> "TRY_VARIANT_GET(VARIANT_GET(v, '$.o'), '$.y', 'STRING')";
            case 3 -> "VARIANT_TYPE_OF(v, '" + path + "')";
            case 4 -> "CAST(VARIANT_EXISTS(v, '" + path + "') AS STRING)";
            case 5 -> "CAST(v IS NULL AS STRING)";
            case 6 ->
                    "CASE WHEN VARIANT_TYPE_OF(v, '$.o') = 'OBJECT' THEN VARIANT_TO_JSON(v['o']['x']) END";
            case 7 -> "CAST(" + number() + " AS STRING)";
            case 8 -> "VARIANT_TO_JSON(VARIANT_QUERY(v, '" + path + "'))";
            default -> get(path, "STRING");
        };
    }

    /**
     * Queries that the scan may aggregate or cut short. Each has its number, and then four STRINGs.
     */
    public List<String> summaries(int count) {
        return IntStream.range(0, count)
                .mapToObj(
                        i ->
                                "SELECT %d AS query, * FROM (%s)"
                                        .formatted(
                                                i,
                                                switch (i % 4) {
                                                    case 0 -> top();
                                                    case 1 -> aggregation(this::floatingAggregate);
                                                    default -> aggregation(this::aggregate);
                                                }))
                .toList();
    }

    private String top() {
        String key =
                random.nextBoolean()
                        ? number()
                        : pick(
                                List.of(
                                        "name",
                                        "score",
                                        "price",
                                        "at_time",
                                        get("$.s", "STRING"),
                                        get("$.t", "TIMESTAMP_LTZ(6)")));
        return "SELECT CAST(k AS STRING) AS k, CAST(id AS STRING) AS a, b, 'top' AS c FROM (SELECT %s AS k, id, %s AS b FROM lake%s ORDER BY k %s, id DESC LIMIT %d OFFSET %d)"
                .formatted(
                        key,
                        text(),
                        where(),
                        pick(List.of("ASC", "DESC", "ASC NULLS LAST", "DESC NULLS FIRST")),
                        pick(List.of(1, 7, 300)),
                        random.nextInt(3));
    }

    private String where() {
        return random.nextInt(3) == 0 ? "" : " WHERE " + condition(1);
    }

    private String aggregation(Supplier<String> aggregate) {
        String key = random.nextInt(4) == 0 ? null : key();
        return "SELECT %s AS k, CAST(%s AS STRING) AS a, CAST(%s AS STRING) AS b, CAST(%s AS STRING) AS c FROM lake%s%s"
                .formatted(
                        key == null ? "'all'" : "CAST(" + key + " AS STRING)",
                        aggregate.get(),
                        aggregate.get(),
                        aggregate.get(),
                        where(),
                        key == null ? "" : " GROUP BY " + key);
    }

    private String key() {
        return switch (random.nextInt(12)) {
            case 9 -> "COALESCE(" + get("$.n", "INT") + " * 2, " + get("$.o.x", "INT") + " + 1)";
            case 10 -> "UPPER(name) || SUBSTR(" + get("$.o.y", "STRING") + ", 1, 1)";
            case 11 -> "CASE WHEN " + test() + " THEN 'yes' ELSE 'no' END";
            case 0 -> "name";
            case 1 -> number();
            case 2 -> get("$.n", "BIGINT") + " / 50";
            case 3 ->
                    "FLOOR("
                            + get("$.t", pick(List.of("TIMESTAMP(6)", "TIMESTAMP_LTZ(3)")))
                            + " TO MINUTE)";
            case 4 -> "DATE_FORMAT(TO_TIMESTAMP_LTZ(id * 7000 + 1700000000000, 3), 'HH:mm')";
            case 5 -> "CHAR_LENGTH(" + get("$.s", "STRING") + ")";
            case 6 -> "VARIANT_EXISTS(v, '" + pick(PATHS) + "')";
            default ->
                    "VARIANT_GET(v, '"
                            + pick(List.of("$.s", "$.o.y", "$.b", "$.l[0]"))
                            + "', 'STRING')";
        };
    }

    /** These depend on the order of the rows, which one reader keeps. */
    private String floatingAggregate() {
        String number =
                pick(
                        List.of(
                                "score",
                                "score / 3",
                                "CAST(price AS DOUBLE) / 7",
                                "CAST(id AS FLOAT) / 3",
                                get("$.d", "FLOAT"),
                                get("$.n", "DOUBLE"),
                                get("$.o.x", "DOUBLE") + " * score"));
        return pick(List.of("SUM", "SUM", "AVG", "AVG", "MIN", "MAX")) + "(" + number + ")";
    }

    private String aggregate() {
        String number =
                switch (random.nextInt(10)) {
                    case 8 -> "price * " + get("$.n", pick(List.of("TINYINT", "INT")));
                    case 9 -> get("$.n", "DECIMAL(25, 3)");
                    case 0 -> pick(List.of("id", "price"));
                    case 1 -> "MOD(" + get("$.n", "INT") + ", 7)";
                    case 2 -> "CASE WHEN " + test() + " THEN price END";
                    default ->
                            get(
                                    pick(NUMBER_PATHS),
                                    pick(
                                            List.of(
                                                    "TINYINT",
                                                    "INT",
                                                    "BIGINT",
                                                    "BIGINT",
                                                    "DECIMAL(10, 1)",
                                                    "DECIMAL(18, 0)")));
                };
        String any =
                random.nextBoolean()
                        ? number
                        : pick(
                                List.of(
                                        "at_time",
                                        get("$.n", "STRING"),
                                        get("$.n", "DECIMAL(25, 3)"),
                                        get("$.b", "BOOLEAN"),
                                        get("$.t", "TIMESTAMP_LTZ(9)"),
                                        get("$.t", "DATE")));
        return switch (random.nextInt(9)) {
            case 0 -> "COUNT(*)";
            case 1 -> "COUNT(" + any + ")";
            case 2 -> "COUNT(DISTINCT " + any + ")";
            case 3 -> "MIN(" + any + ")";
            case 4 -> "MAX(" + any + ")";
            case 5 -> "AVG(" + number + ")";
            case 6 -> "SUM(" + number + ") FILTER (WHERE " + test() + ")";
            default -> "SUM(" + number + ")";
        };
    }

    public String condition(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(7)) {
            case 0, 1 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
            case 2 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
            case 3 -> "NOT (" + condition(depth - 1) + ")";
            default -> test();
        };
    }

    private String test() {
        return switch (random.nextInt(14)) {
            case 12 ->
                    pick(List.of("name", get("$.s", "STRING"), get("$.n", "STRING")))
                            + pick(List.of(" LIKE '", " NOT LIKE '"))
                            + pick(PATTERNS)
                            + "'";
            case 13 ->
                    compare(
                            get("$.t", "TIMESTAMP_LTZ(" + pick(List.of(0, 6)) + ")"),
                            () ->
                                    "TIMESTAMP '1970-01-01 01:00:"
                                            + random.nextInt(10, 60)
                                            + pick(List.of("'", ".25'")));
            case 0, 1, 2, 3 -> compare(number(), this::numeral);
            case 4 -> compare(pick(List.of("id", "score", "price")), this::numeral);
            case 5, 6 ->
                    compare(
                            pick(
                                    List.of(
                                            "name",
                                            get("$.s", "STRING"),
                                            get("$.o.y", "STRING"),
                                            get("$.n", "STRING"))),
                            this::word);
            case 7 ->
                    compare(
                            pick(List.of("at_time", get("$.t", "TIMESTAMP(0)"))),
                            () ->
                                    "TIMESTAMP '1970-01-01 0"
                                            + random.nextInt(2)
                                            + ":00:"
                                            + random.nextInt(10, 60)
                                            + "'");
            case 8 ->
                    compare(
                            get("$.t", "TIMESTAMP_LTZ(3)"),
                            () -> "TO_TIMESTAMP_LTZ(" + whole() * 500 + ", 3)");
            case 9 -> get(pick(List.of("$.b", "$.n")), "BOOLEAN");
            case 10 -> "VARIANT_EXISTS(v, '" + pick(PATHS) + "')";
            default -> pick(List.of("v", "VARIANT_GET(v, '" + pick(PATHS) + "')")) + " IS NULL";
        };
    }

    private String compare(String operand, Supplier<String> literal) {
        return operand
                + switch (random.nextInt(8)) {
                    case 0 -> pick(List.of(" IS NULL", " IS NOT NULL"));
                    case 1 -> " BETWEEN SYMMETRIC " + literal.get() + " AND " + literal.get();
                    case 2 ->
                            Stream.generate(literal)
                                    .limit(5)
                                    .collect(Collectors.joining(", ", " IN (", ")"));
                    default -> " " + pick(COMPARISONS) + " " + literal.get();
                };
    }

    private String number() {
        return get(pick(NUMBER_PATHS), pick(NUMBER_TYPES));
    }

    private String numeral() {
        return pick(
                List.of(
                        "0",
                        "0.1",
                        whole() + "",
                        whole() + "",
                        whole() / 2 + "",
                        whole() / 2 + ".5"));
    }

    private int whole() {
        return random.nextInt(-DriftingRows.SPREAD, DriftingRows.SPREAD);
    }

    private String word() {
        return "'" + pick(DriftingRows.WORDS) + "'";
    }

    private String get(String path, String type) {
        String function = random.nextInt(3) == 0 ? "TRY_VARIANT_GET_EXACT" : "TRY_VARIANT_GET";
        return function + "(v, '" + path + "', '" + type + "')";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
