package io.github.flinkvariant.e2e.harness;

import java.util.List;

/** Turns messages in memory into Variants, one at a time, as a Kafka source does. */
public interface MessageParsers {
    /** Whose parser to run. */
    enum Parser {
        VARIANT_JSON,
        STOCK
    }

    void load(List<String> messages);

    /**
     * Parses each message this many times, and returns the bytes made so that none is idle work.
     */
    long parse(Parser parser, int rounds) throws Exception;

    /** The first message, parsed and written back as JSON. */
    String roundTrip(Parser parser) throws Exception;
}
