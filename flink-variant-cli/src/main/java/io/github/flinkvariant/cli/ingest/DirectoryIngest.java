package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import io.github.flinkvariant.cli.console.Failures;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.connector.listing.ManagedTables;
import io.github.flinkvariant.internal.connector.publish.Load;
import io.github.flinkvariant.internal.connector.publish.Publication;
import io.github.flinkvariant.internal.connector.publish.UnfinishedCommitException;
import io.github.flinkvariant.internal.connector.table.Lake;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A directory as the OUTPUT of {@code ingest}. A run that was interrupted is finished by the next.
 */
final class DirectoryIngest {
    /** The exit status when OUTPUT may hold only some rows of a run. */
    private static final int UNFINISHED = 3;

    private final IngestRun run;
    private final IngestJob job;
    private final Console console;
    private final @Nullable BadRecordFile kept;
    private final String output;
    private final Path directory;

    DirectoryIngest(IngestRun run) throws IOException {
        this.run = run;
        this.job = run.job();
        this.console = run.console();
        this.kept = run.kept();
        this.output = run.output();
        this.directory = Locations.of(output);
    }

    void ingest() throws Exception {
        if (DataFiles.isFile(directory)) {
            throw new CommandException(output + " is a file, but OUTPUT must be a directory.");
        }
        ManagedTables.refuseAtOrAbove(directory);
        if (kept != null) {
            kept.checkIsOutside(directory);
        }
        try (Publication publication = new Publication(directory)) {
            ingest(publication);
        } catch (UnfinishedCommitException e) {
            String cause = Failures.describe(Objects.requireNonNull(e.getCause()));
            throw new CommandException(
                    "%s\n%s may hold only some of the rows. Run the same command again: it adds the rest, and repeats none."
                            .formatted(cause.replace('\n', ' '), output),
                    e,
                    UNFINISHED);
        }
    }

    private void ingest(Publication publication) throws Exception {
        List<Publication> interrupted = Publication.recover(directory);
        // Where this cannot be a retry, a refusal need not wait for the end of a pipe.
        if (interrupted.isEmpty()) {
            checkTargets();
        }
        try (Input files = run.openInput()) {
            String fingerprint = job.fingerprint(files);
            if (!interrupted.isEmpty()) {
                Optional<Publication> earlier =
                        Retries.find(interrupted, files, fingerprint, console);
                if (earlier.isPresent()) {
                    console.stopSignal().ignoreFromHereOn();
                    report(earlier.get());
                    return;
                }
                checkTargets();
            }
            run.execute(job.build(files, publication), files);
            publication.prepare(
                    new Load.Source(
                            files.location(),
                            fingerprint,
                            JobCounts.get(IngestJob.BAD_RECORDS),
                            run.badRecordFile()));
        }
        console.stopSignal().ignoreFromHereOn();
        // First, so that the good rows never land without the bad ones.
        if (kept != null) {
            kept.write(publication.scratchDirectory(BadRecordFile.PARTS));
        }
        publication.publish();
        report(publication);
    }

    /** All rows have landed, so nothing here may fail the command. */
    private void report(Publication publication) {
        run.summary().printForDirectory(directory, publication.load());
        console.out().flush();
        try {
            publication.forget();
        } catch (IOException | RuntimeException e) {
            console.note(
                    "Cannot remove this run's record, so the next run with the same input will add nothing: "
                            + Failures.describe(e));
        }
    }

    private void checkTargets() throws IOException {
        if (kept != null) {
            kept.checkIsNew();
        }
        Listing existing = Listing.of(directory);
        if (existing.files().isEmpty()) {
            return;
        }
        if (!run.append()) {
            throw new CommandException(output + " already holds data. To add to it, use --append.");
        }
        List<String> keys = new Lake(existing).partitionKeys();
        if (!keys.equals(job.partitionKeys())) {
            throw new CommandException(
                    "%s is partitioned by %s, but the new files would be partitioned by %s."
                            .formatted(output, describe(keys), describe(job.partitionKeys())));
        }
    }

    private static String describe(Collection<String> keys) {
        return keys.isEmpty() ? "nothing" : String.join(", ", keys);
    }
}
