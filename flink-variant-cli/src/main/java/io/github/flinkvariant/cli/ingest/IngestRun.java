package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Failures;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Jobs;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.table.records.BadRecordException;
import io.github.flinkvariant.internal.table.records.FormatRole;
import java.util.concurrent.ExecutionException;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code ingest}, whatever it writes to.
 *
 * @param input the argument INPUT as it was given, as is {@code output}
 * @param kept where bad records go, or null if none are kept
 */
record IngestRun(
        Console console,
        IngestJob job,
        String input,
        String output,
        boolean append,
        @Nullable BadRecordFile kept) {
    @SuppressWarnings("InlineFormatString") // It is too long to stand where it is used.
    private static final String REMEDY =
            "To read on past bad records, keep them with --bad-records FILE, or skip them with -o %s.ignore-parse-errors=true.";

    Input openInput() throws Exception {
        return Input.open(input, console);
    }

    /** Empty if no bad records are kept. */
    String badRecordFile() {
        return kept == null ? "" : kept.location();
    }

    Summary summary() {
        return new Summary(output, console.out());
    }

    /** Runs the job to its end, and shows its progress. */
    void execute(StreamExecutionEnvironment environment, Input files) throws Exception {
        try {
            Jobs.run(
                    environment,
                    console,
                    progress ->
                            progress.update(JobCounts.get(CountingFormat.BYTES), files.textSize()));
        } catch (ExecutionException e) {
            String message = files.withOwnName(Failures.describe(e));
            for (String format : FileFormat.identifiers()) {
                String inSql = BadRecordException.remedy(FormatRole.sole(format));
                message = message.replace(" " + inSql, "\n" + REMEDY.formatted(format));
            }
            throw new CommandException(message, e);
        }
    }
}
