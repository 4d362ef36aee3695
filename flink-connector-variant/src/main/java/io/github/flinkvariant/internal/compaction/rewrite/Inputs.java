package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.compaction.rewrite.InputRows.RowEnd;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowReader;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of a rewrite, and notes those that must stay as they are. An input's failure
 * costs only that input, so it is kept apart from the output's, which is an {@link IOException}.
 */
public final class Inputs {
    private final Map<InputFile, Long> rowCounts = new HashMap<>();
    private final Map<InputFile, String> failures = new HashMap<>();

    /** Files that can become one output, and its schema. */
    public record Group(FileSchema schema, List<InputFile> files) {}

    /** For each input that has failed so far, a message that names it and the cause. */
    public Map<InputFile, String> failures() {
        return failures;
    }

    /** Reads the footers, and puts each file into the first group whose schema agrees with it. */
    public List<Group> group(Collection<InputFile> files) throws InterruptedIOException {
        List<Group> groups = new ArrayList<>();
        for (InputFile file : files) {
            try {
                place(file, attempt(file, () -> readFooter(file)), groups);
            } catch (Unreadable noted) {
                // The failure is on record, and the other files go on.
            }
        }
        return groups;
    }

    /**
     * The files of a group that have not failed, after reading them all once. So many bad files
     * cost one more pass, and not one each.
     */
    public List<InputFile> readablePart(Group group, SortOrder order) throws IOException {
        List<InputFile> readable = new ArrayList<>();
        for (InputFile file : group.files()) {
            try {
                if (!failures.containsKey(file)) {
                    read(file, group.schema(), order, EntrySink.DISCARD, keys -> {});
                    readable.add(file);
                }
            } catch (Unreadable noted) {
                // The failure is on record, and the other files go on.
            }
        }
        return readable;
    }

    /** Notes that a file cannot be rewritten. */
    public void reject(InputFile file, String reason) {
        failures.put(file, new Unreadable(file.location(), reason).describe());
    }

    /** Gives a sink the rows of a group that lie at the sample's places. */
    void sample(Group group, SamplePlaces places, EntrySink sink) throws IOException, Unreadable {
        for (InputFile file : group.files()) {
            RowSelector selector = places.nextFile(rowCount(file));
            if (selector != null) {
                read(file, group.schema(), selector, SortOrder.NONE, sink, keys -> {});
            }
        }
    }

    /** Gives a sink all rows of a file. */
    void read(InputFile file, FileSchema schema, SortOrder order, EntrySink sink, RowEnd rowEnd)
            throws IOException, Unreadable {
        long rows = read(file, schema, RowSelector.ALL, order, sink, rowEnd);
        if (rows != rowCount(file)) {
            throw fail(file, "it gave " + rows + " of its " + rowCount(file) + " rows");
        }
    }

    private long read(
            InputFile file,
            FileSchema schema,
            RowSelector selector,
            SortOrder order,
            EntrySink sink,
            RowEnd rowEnd)
            throws IOException, Unreadable {
        ParquetFile parquet = attempt(file, () -> ParquetFile.open(file));
        try {
            SortKeyReader keys =
                    attempt(file, () -> new SortKeyReader(order.fields(), schema.root(), parquet));
            RowReader<Integer> rows =
                    new RowReader<>(
                            parquet,
                            FileSplit.WHOLE,
                            selector,
                            columns ->
                                    new RowCopier(
                                                    schema.root(),
                                                    parquet.schema(),
                                                    columns,
                                                    sink,
                                                    keys)
                                            ::copy);
            long count = 0;
            for (; attempt(file, rows::read) != null; count++) {
                rowEnd.accept(attempt(file, keys::read));
            }
            return count;
        } finally {
            IOUtils.closeQuietly(parquet);
        }
    }

    private FileSchema readFooter(InputFile file) throws IOException {
        try (ParquetFile parquet = ParquetFile.open(file)) {
            rowCounts.put(file, parquet.rowCount());
            return FileSchema.of(parquet);
        }
    }

    long rowCount(InputFile file) {
        return rowCounts.getOrDefault(file, 0L);
    }

    private static void place(InputFile file, FileSchema schema, List<Group> groups) {
        for (int i = 0; i < groups.size(); i++) {
            FileSchema union = groups.get(i).schema().union(schema);
            if (union != null) {
                groups.get(i).files().add(file);
                groups.set(i, new Group(union, groups.get(i).files()));
                return;
            }
        }
        groups.add(new Group(schema, new ArrayList<>(List.of(file))));
    }

    private <T extends @Nullable Object> T attempt(
            InputFile file, SupplierWithException<T, IOException> read)
            throws InterruptedIOException, Unreadable {
        try {
            return Unreadable.attempt(file.location(), read);
        } catch (Unreadable e) {
            failures.put(file, e.describe());
            throw e;
        }
    }

    private Unreadable fail(InputFile file, String reason) {
        reject(file, reason);
        return new Unreadable(file.location(), reason);
    }
}
