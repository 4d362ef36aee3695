package io.github.flinkvariant.internal.planner;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded lateral joins with VARIANT_EXPLODE, on the table of {@link RandomQueries}. */
public final class RandomExplodes {
    private final Random random;
    private final RandomQueries outer;

    public RandomExplodes(long seed) {
        this.random = new Random(seed);
        this.outer = new RandomQueries(seed);
    }

    /** Each has its number, a BIGINT and two STRINGs. */
    public List<String> queries(int count) {
        return IntStream.range(0, count).mapToObj(this::query).toList();
    }

    private String query(int number) {
        String from =
                " FROM lake, LATERAL TABLE(VARIANT_EXPLODE(VARIANT_GET(v, '%s'))) AS e WHERE %s AND %s"
                        .formatted(
                                pick("$.l", "$.l", "$.l", "$", "$.o", "$.l[0]", "$.n"),
                                random.nextBoolean() ? "TRUE" : outer.condition(0),
                                pick(
                                        "TRUE",
                                        "TRUE",
                                        "e.pos > 0",
                                        ofChild() + " > '1'",
                                        ofChild() + " IS NULL"));
        String first = ofChild();
        String second =
                random.nextBoolean()
                        ? ofChild()
                        : pick("name", "CAST(id AS STRING)", "TRY_VARIANT_GET(v, '$.s', 'STRING')");
        return number % 2 == 0
                ? "SELECT %d, CAST(NULL AS BIGINT), %s, %s%s".formatted(number, first, second, from)
                : "SELECT %d, COUNT(*), %s, MAX(%s)%s GROUP BY %2$s"
                        .formatted(number, first, second, from);
    }

    private String ofChild() {
        String path = pick("$", "$", "$.k", "$.k", "$.x", "$[0].k", "$.*", "$[?@ == $.k]");
        return pick(
                        "e.`key`",
                        "CAST(e.pos AS STRING)",
                        "TRY_VARIANT_GET(e.`value`, '%s', 'STRING')",
                        "TRY_VARIANT_GET(e.`value`, '%s', 'STRING')",
                        "CAST(TRY_VARIANT_GET(e.`value`, '%s', 'TINYINT') AS STRING)",
                        "CAST(VARIANT_EXISTS(e.`value`, '%s') AS STRING)",
                        "VARIANT_TO_JSON(VARIANT_GET(e.`value`, '$.k'))")
                .formatted(path);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
