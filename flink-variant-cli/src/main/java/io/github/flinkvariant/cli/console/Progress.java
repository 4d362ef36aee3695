package io.github.flinkvariant.cli.console;

import java.time.Duration;
import java.time.InstantSource;

/** A bar with rate and time left on a terminal, and a plain line now and then elsewhere. */
public final class Progress implements AutoCloseable {
    /** The total of work whose size is not known. */
    public static final long UNKNOWN = 0;

    private static final int BAR_WIDTH = 24;
    private static final Duration BETWEEN_PLAIN_LINES = Duration.ofSeconds(10);

    private final Console console;
    private final InstantSource clock;
    private long started;
    private long lastPrinted;
    private String lastLine = "";

    public Progress(Console console, InstantSource clock) {
        this.console = console;
        this.clock = clock;
        this.started = clock.millis();
        this.lastPrinted = started;
    }

    /** Shows how many bytes of the total are done. */
    public void update(long done, long total) {
        if (done == 0) {
            // The time that Flink takes to start says nothing about the rate.
            started = clock.millis();
            if (console.isTerminal()) {
                status("Starting");
            }
            return;
        }
        long rate = Math.max(1, done * 1000 / Math.max(1, clock.millis() - started));
        if (total == UNKNOWN) {
            status(Units.bytes(done) + "  " + Units.bytes(rate) + "/s");
            return;
        }
        long shown = Math.min(done, total);
        double share = (double) shown / total;
        status(
                "%s%3s%%  %s of %s  %s/s  %s left"
                        .formatted(
                                console.isTerminal() ? Units.bar(share, BAR_WIDTH) + " " : "",
                                (int) (share * 100),
                                Units.bytes(shown),
                                Units.bytes(total),
                                Units.bytes(rate),
                                Units.time((total - shown + rate - 1) / rate)));
    }

    public void status(String line) {
        if (console.isTerminal()) {
            console.showStatus(line);
        } else if (clock.millis() - lastPrinted >= BETWEEN_PLAIN_LINES.toMillis()
                && !line.equals(lastLine)) {
            console.note(line);
            lastPrinted = clock.millis();
            lastLine = line;
        }
    }

    @Override
    public void close() {
        console.clearStatus();
    }
}
