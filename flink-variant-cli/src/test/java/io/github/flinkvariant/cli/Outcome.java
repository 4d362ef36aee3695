package io.github.flinkvariant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** How a command ended, and what it printed. */
record Outcome(int status, String out, String err) {
    /** Runs a command in this process. */
    static Outcome run(Object... arguments) {
        return runWithInput("", arguments);
    }

    static Outcome runWithInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console =
                new Console(
                        new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                        out,
                        err,
                        false);
        int status =
                Main.run(
                        console,
                        Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(
                status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** The output of a command that must have succeeded. */
    String succeeded() {
        assertThat(status).as(err).isZero();
        return out;
    }

    /** Checks for a failure that is told in one or two plain lines. */
    void failedWith(String... parts) {
        assertThat(status).as(out).isNotZero();
        assertThat(err).contains("flink-variant: ");
        String message = err.substring(err.indexOf("flink-variant: "));
        assertThat(message).contains(parts).doesNotContain("Exception", "\033");
        assertThat(message.lines()).hasSizeBetween(1, 2);
    }
}
