package io.github.flinkvariant.e2e.harness;

import java.util.List;

/** Turns Debezium's messages in memory into rows, one at a time, as a Kafka source does. */
public interface ChangeEvents {
    /** Holds the messages, for a table with these columns. Their first is the BIGINT {@code id}. */
    void load(List<String> messages, String columns, boolean withSchema);

    /** Reads each message, and returns a checksum of the rows. */
    long read(Reader reader, int messageCount) throws Exception;

    /** A format, and what its rows hold. */
    enum Reader {
        OUR_VARIANT,
        OUR_COLUMNS,
        FLINKS_COLUMNS
    }
}
