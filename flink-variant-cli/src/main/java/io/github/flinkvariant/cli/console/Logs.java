package io.github.flinkvariant.cli.console;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Shows our own warnings and nothing of Flink's log, unless the user asks for it all. */
public final class Logs extends Handler {
    /** Held here, as a logger that is collected forgets its level. */
    private static final Logger OURS = Logger.getLogger("io.github.flinkvariant");

    private final Console console;
    private final boolean verbose;

    private Logs(Console console, boolean verbose) {
        this.console = console;
        this.verbose = verbose;
    }

    public static void sendTo(Console console, boolean verbose) {
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.setLevel(verbose ? Level.INFO : Level.OFF);
        root.addHandler(new Logs(console, verbose));
        OURS.setLevel(verbose ? Level.INFO : Level.WARNING);
    }

    @Override
    public void publish(LogRecord record) {
        console.note(verbose ? new SimpleFormatter().format(record).strip() : record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
