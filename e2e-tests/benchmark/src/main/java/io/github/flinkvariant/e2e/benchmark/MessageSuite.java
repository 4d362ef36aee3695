package io.github.flinkvariant.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.harness.MessageParsers;
import io.github.flinkvariant.e2e.harness.MessageParsers.Parser;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Parsing one message at a time, as under Kafka, without the broker. */
record MessageSuite(Session session, Dataset dataset) {
    void run(boolean withExtremeSizes) throws Exception {
        List<String> records = dataset.records(Integer.MAX_VALUE);
        measure("", records);
        if (withExtremeSizes) {
            measure(
                    "cut to 100 B",
                    records.stream().map(record -> leadingFields(record, 100)).toList());
            measure("batched to 1 MB", batches(records, 1_000_000));
        }
    }

    private void measure(String detail, List<String> messages) throws Exception {
        double megabytes =
                messages.stream().mapToLong(message -> message.getBytes(UTF_8).length).sum() / 1e6;
        session.check(JsonText.normalize(messages.get(0)), Table.MESSAGES, dataset, detail);
        for (Parser parser : Parser.values()) {
            String engine = parser == Parser.STOCK ? "Flink's parser" : Flink.BATCH.name();
            Cell cell = new Cell(Table.MESSAGES, dataset.name(), detail, engine);
            session.measure(
                    cell,
                    Peer.FLINK,
                    peer -> {
                        MessageParsers parsers = peer.service(MessageParsers.class);
                        parsers.load(messages);
                        session.check(
                                JsonText.normalize(parsers.roundTrip(parser)),
                                Table.MESSAGES,
                                dataset,
                                detail);
                        session.stopwatch.warmUp(peer, parser, () -> parsers.parse(parser, 1));
                        Cost cost =
                                session.stopwatch.slope(
                                        peer,
                                        megabytes,
                                        2,
                                        rounds -> () -> parsers.parse(parser, rounds));
                        return Session.rate(
                                cell,
                                cost,
                                "up to "
                                        + Outputs.inWords(Outputs.megabytes(dataset.sample()))
                                        + " in memory");
                    });
        }
    }

    /** The record's top-level fields that fit in about this many bytes. */
    private static String leadingFields(String record, int bytes) {
        ObjectNode kept = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> field : JsonText.parse(record).properties()) {
            if (kept.set(field.getKey(), field.getValue()).toString().length() > bytes) {
                kept.remove(field.getKey());
            }
        }
        return kept.toString();
    }

    private static List<String> batches(List<String> records, int bytes) {
        int length =
                (int)
                        Math.max(
                                1,
                                bytes
                                        / records.stream()
                                                .mapToInt(String::length)
                                                .average()
                                                .orElseThrow());
        List<String> batches = new ArrayList<>();
        for (int start = 0; start < records.size(); start += length) {
            List<String> batch = records.subList(start, Math.min(records.size(), start + length));
            batches.add("{\"records\":[" + String.join(",", batch) + "]}");
        }
        return batches;
    }
}
