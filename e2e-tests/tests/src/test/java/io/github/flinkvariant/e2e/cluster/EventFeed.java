package io.github.flinkvariant.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.e2e.harness.Kafka;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Sends numbered events until stopped. Their shape drifts, and one in 100 is bad. */
final class EventFeed {
    static final List<String> TOPICS = List.of("events-a", "events-b", "events-c", "events-d");

    private static final int BATCH = 200;
    private static final int PAUSE_MILLIS = 200;
    private static final int EVENTS_PER_SHAPE = 2_000;

    private final FutureTask<Integer> sender;
    private volatile boolean stopped;

    /** All topics exist once this returns. */
    EventFeed(Kafka kafka) throws Exception {
        for (int batch = 0; batch < TOPICS.size(); batch++) {
            send(kafka, batch);
        }
        sender =
                new FutureTask<>(
                        () -> {
                            int batch = TOPICS.size();
                            while (!stopped) {
                                send(kafka, batch++);
                                Thread.sleep(PAUSE_MILLIS);
                            }
                            return batch * BATCH;
                        });
        new Thread(sender).start();
    }

    /** Returns the number of events sent. */
    int stop() throws Exception {
        stopped = true;
        return sender.get();
    }

    /** Declares the table {@code events}, where a bad one has a {@code problem}. */
    static String table(Kafka kafka) {
        return """
                CREATE TABLE events (v VARIANT, problem ROW<reason STRING, original BYTES>) WITH (
                  'connector' = 'kafka', 'topic' = '%s', 'properties.bootstrap.servers' = '%s',
                  'scan.startup.mode' = 'earliest-offset', 'format' = 'variant-json',
                  'variant-json.error-column' = 'problem')"""
                .formatted(String.join(";", TOPICS), kafka.bootstrapServers());
    }

    static boolean isBad(int id) {
        return id % 100 == 37;
    }

    static String day(int id) {
        return "2024-03-0" + (1 + id % 2);
    }

    static String text(int id) {
        if (isBad(id)) {
            List<String> faults =
                    List.of(
                            "{\"id\":%d,\"cut\":\"sho",
                            "{\"id\":%d,\"id\":0}",
                            "{\"id\":%d} trailing",
                            "{\"id\":%d,\"lone\":\"\\ud83c\"}");
            return faults.get(id / 100 % faults.size()).formatted(id);
        }
        int shape = id / EVENTS_PER_SHAPE;
        List<String> amounts = List.of("%d", "%d.25", "\"%d €\"", "{\"cents\":%d}", "[%d,null]");
        return """
                {"id":%d,"created_at":"%sT12:00:00Z","user":{"name":"größe %d"},\
                "amount":%s,"added%d":true}"""
                .formatted(
                        id,
                        day(id),
                        id % 17,
                        amounts.get(shape % amounts.size()).formatted(id % 1_000),
                        shape);
    }

    private static void send(Kafka kafka, int batch) throws Exception {
        List<byte[]> messages = new ArrayList<>();
        IntStream.range(batch * BATCH, (batch + 1) * BATCH)
                .forEach(id -> messages.add(text(id).getBytes(UTF_8)));
        kafka.send(TOPICS.get(batch % TOPICS.size()), messages);
    }
}
