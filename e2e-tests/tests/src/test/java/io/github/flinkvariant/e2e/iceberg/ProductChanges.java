package io.github.flinkvariant.e2e.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.Kafka;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded inserts, updates and deletes of products, and the table that they come to. */
final class ProductChanges {
    /** The topic of Debezium's envelopes. */
    static final String ENVELOPES = "product-envelopes";

    /** The topic of each key's latest value, with tombstones. */
    static final String VALUES = "product-values";

    private static final int KEYS = 200;

    private final Random random = new Random(1);
    private final Map<Integer, String> products = new HashMap<>();
    private int step;

    /** Sends the next changes to both topics. */
    void send(Kafka kafka, int count) throws Exception {
        List<byte[]> keys = new ArrayList<>();
        List<byte[]> values = new ArrayList<>();
        List<byte[]> envelopes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int id = random.nextInt(KEYS);
            String before = products.get(id);
            String after = before != null && random.nextInt(3) == 0 ? null : product(id);
            products.compute(id, (key, old) -> after);
            String operation = before == null ? "c" : after == null ? "d" : "u";
            keys.add("{\"id\":%d}".formatted(id).getBytes(UTF_8));
            values.add(after == null ? null : after.getBytes(UTF_8));
            envelopes.add(
                    "{\"op\":\"%s\",\"before\":%s,\"after\":%s,\"source\":{\"table\":\"t\"}}"
                            .formatted(operation, before, after)
                            .getBytes(UTF_8));
        }
        kafka.send(VALUES, keys, values);
        kafka.send(ENVELOPES, keys, envelopes);
    }

    /** Each product's normalized JSON, by its id. */
    Map<String, String> table() {
        Map<String, String> rows = new HashMap<>();
        products.forEach((id, json) -> rows.put(id.toString(), JsonText.normalize(json)));
        return rows;
    }

    /** Its keys drift, and its price changes type. */
    private String product(int id) {
        step++;
        String price = random.nextInt(10) == 0 ? "\"on request\"" : "" + random.nextInt(1000);
        return "{\"id\":%d,\"step\":%d,\"price\":%s,\"tags%d\":[\"é%d\"]}"
                .formatted(id, step, price, step / 300, random.nextInt(5));
    }
}
