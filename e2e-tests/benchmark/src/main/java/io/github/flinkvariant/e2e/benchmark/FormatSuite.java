package io.github.flinkvariant.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.harness.ChangeEvents;
import io.github.flinkvariant.e2e.harness.ChangeEvents.Reader;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.TextViews;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** CSV and XML to Parquet beside Spark, and Debezium's messages to rows beside Flink's format. */
record FormatSuite(Session session, long bytes) {
    /** About the bytes of an order in XML, and of a change event without and with a schema. */
    private static final int ORDER_BYTES = 230;

    private static final int EVENT_BYTES = 530;
    private static final int EVENT_WITH_SCHEMA_BYTES = 2500;

    void run() throws Exception {
        ingest("csv");
        ingest("xml");
        changes(false);
        changes(true);
    }

    private void ingest(String format) throws Exception {
        long orders = Math.max(5, bytes / ORDER_BYTES);
        Path full = write(format, orders);
        Path fifth = write(format, orders / 5);
        Path first = write(format, 1);
        for (String engine : List.of(Peer.FLINK, Peer.SPARK)) {
            boolean ours = engine.equals(Peer.FLINK);
            Cell cell = new Cell(Table.TEXT_FORMATS, format, ours ? Flink.BATCH.name() : "Spark");
            session.measure(
                    cell,
                    engine,
                    peer -> {
                        session.stopwatch.warmUp(
                                peer, format, () -> ingest(peer, ours, format, fifth));
                        List<Path> outputs = new ArrayList<>();
                        Cost cost =
                                session.stopwatch.net(
                                        peer,
                                        Outputs.megabytes(full),
                                        () -> outputs.add(ingest(peer, ours, format, full)),
                                        () -> ingest(peer, ours, format, first));
                        session.outputs.checkRows(outputs.get(0), orders);
                        return Session.rate(cell, cost, Outputs.inWords(cost.amount()));
                    });
        }
    }

    private Path ingest(Peer peer, boolean ours, String format, Path input) throws IOException {
        Path output = session.outputs.scratch();
        boolean xml = format.equals("xml");
        if (ours) {
            String lake = Flink.BATCH.table(peer, output);
            String[] options =
                    xml ? new String[] {"'variant-xml.row-tag' = 'order'"} : new String[0];
            Flink.declare(peer, "records", "(v VARIANT)", input, "variant-" + format, options);
            peer.sql("INSERT INTO " + lake + " SELECT v FROM records");
        } else {
            Map<String, String> options =
                    xml ? Map.of("rowTag", "order") : Map.of("header", "true");
            peer.service(TextViews.class).declare("records", format, input.toString(), options);
            Spark.write(peer, output, "", "SELECT v FROM records");
        }
        return output;
    }

    private Path write(String format, long count) throws IOException {
        Path file = Files.createDirectories(session.outputs.scratch()).resolve("orders." + format);
        Orders orders = new Orders();
        boolean xml = format.equals("xml");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(xml ? "<orders>\n" : Orders.COLUMNS.replaceAll(" [A-Z]+| ", "") + "\n");
            for (long id = 0; id < count; id++) {
                out.write(xml ? orders.xml(id) : orders.csv(id));
            }
            out.write(xml ? "</orders>\n" : "");
        }
        return file;
    }

    private void changes(boolean withSchema) throws Exception {
        Orders orders = new Orders();
        int count = (int) Math.max(1, bytes / (withSchema ? EVENT_WITH_SCHEMA_BYTES : EVENT_BYTES));
        List<String> messages =
                IntStream.range(0, count).mapToObj(id -> orders.change(id, withSchema)).toList();
        double megabytes =
                messages.stream().mapToLong(text -> text.getBytes(UTF_8).length).sum() / 1e6;
        String name = withSchema ? "with schema" : "without schema";
        for (Reader reader : Reader.values()) {
            Cell cell = new Cell(Table.DEBEZIUM, name, nameOf(reader));
            session.measure(
                    cell,
                    Peer.FLINK,
                    peer -> {
                        ChangeEvents events = peer.service(ChangeEvents.class);
                        events.load(messages, Orders.COLUMNS, withSchema);
                        session.check(events.read(reader, count), Table.DEBEZIUM, name);
                        session.stopwatch.warmUp(peer, cell, () -> events.read(reader, count));
                        Cost cost =
                                session.stopwatch.net(
                                        peer,
                                        megabytes,
                                        () -> events.read(reader, count),
                                        () -> events.read(reader, 0));
                        return Session.rate(cell, cost, Outputs.inWords(megabytes) + " in memory");
                    });
        }
    }

    private static String nameOf(Reader reader) {
        return switch (reader) {
            case OUR_VARIANT -> Flink.BATCH.name();
            case OUR_COLUMNS -> Table.TYPED_COLUMNS;
            case FLINKS_COLUMNS -> "debezium-json";
        };
    }
}
