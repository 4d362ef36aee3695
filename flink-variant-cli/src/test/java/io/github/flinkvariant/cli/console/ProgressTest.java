package io.github.flinkvariant.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final long MB = 1 << 20;

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private long seconds;

    @Test
    void aTerminalGetsABarWithRateAndTimeLeftWhichGivesWayToNotes() {
        Console console = console(true);
        try (Progress progress = new Progress(console, () -> Instant.ofEpochSecond(seconds))) {
            seconds = 3;
            progress.update(0, 400 * MB);
            seconds = 28;
            progress.update(100 * MB, 400 * MB);
            console.note("a warning");
            progress.update(100 * MB, Progress.UNKNOWN);
        }

        assertThat(err.toString(StandardCharsets.UTF_8).split("\r\033\\[K", -1))
                .containsExactly(
                        "",
                        "Starting",
                        "██████░░░░░░░░░░░░░░░░░░  25%  100 MB of 400 MB  4.0 MB/s  1 min 15 s left",
                        "a warning\n",
                        "100 MB  4.0 MB/s",
                        "");
    }

    @Test
    void aLogGetsAPlainLineEveryTenSeconds() {
        try (Progress progress =
                new Progress(console(false), () -> Instant.ofEpochSecond(seconds))) {
            for (seconds = 1; seconds < 25; seconds++) {
                progress.update(seconds * MB, 40 * MB);
            }
        }

        assertThat(err.toString(StandardCharsets.UTF_8).lines())
                .containsExactly(
                        " 25%  10.0 MB of 40.0 MB  1.0 MB/s  30 s left",
                        " 50%  20.0 MB of 40.0 MB  1.0 MB/s  20 s left");
    }

    private Console console(boolean terminal) {
        return new Console(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, terminal);
    }
}
