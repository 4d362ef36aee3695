package io.github.flinkvariant.internal.debezium;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.encoding.Utf8;
import io.github.flinkvariant.json.JsonToVariant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KnownObjectTest {
    private static final String KNOWN =
            "{\"a1\":10,\"b\":[0,-2.50e3],\"c\":\"x7\\u00e9\\u0041 and 12\",\"d\":null}";
    private static final String INSERTED = "0011223456789-.e\"\\,}";

    private final KnownObject known = new KnownObject(Utf8.encode(KNOWN), 0, KNOWN.length());

    @Test
    void otherDigitsNeedNoParser() {
        String like = KNOWN.replace("10", "987654").replace("50", "1").replace("12", "0");

        assertThat(known.endOfLike(Utf8.encode(" " + like + ",1"), 1)).isEqualTo(1 + like.length());
    }

    @Test
    void whateverItAcceptsTheParserAcceptsWithTheSameEnd() {
        JsonToVariant parser = new JsonToVariant();
        Random random = new Random(1);
        int accepted = 0;
        for (int i = 0; i < 50_000; i++) {
            byte[] text = Utf8.encode(edited(random));
            int end = known.endOfLike(text, 0);
            if (end >= 0) {
                parser.skipFirst(text, 0, text.length);
                assertThat(parser.position()).isEqualTo(end);
                accepted++;
            }
        }
        assertThat(accepted).isBetween(1000, 25_000);
    }

    private static String edited(Random random) {
        StringBuilder text = new StringBuilder(KNOWN);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            if (random.nextBoolean()) {
                text.deleteCharAt(at);
            } else {
                text.insert(at, INSERTED.charAt(random.nextInt(INSERTED.length())));
            }
        }
        return random.nextInt(10) == 0
                ? text.substring(0, random.nextInt(text.length()))
                : text.toString();
    }
}
