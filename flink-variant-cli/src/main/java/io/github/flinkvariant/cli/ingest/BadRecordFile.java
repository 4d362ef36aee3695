package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.Directories;
import io.github.flinkvariant.internal.connector.publish.DurableFiles;
import io.github.flinkvariant.internal.connector.publish.Publication;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem.WriteMode;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a run's bad records as they were written, so that they can be repaired and ingested. The
 * file appears whole, and only if there are any.
 */
final class BadRecordFile {
    /** The name of the directory in which each subtask writes its part. */
    static final String PARTS = "bad-records";

    static final String ERROR_COLUMN = "problem";
    static final RowType COLUMNS =
            (RowType)
                    DataTypes.ROW(
                                    DataTypes.FIELD("v", DataTypes.VARIANT()),
                                    DataTypes.FIELD(
                                            ERROR_COLUMN,
                                            DataTypes.ROW(
                                                    DataTypes.FIELD("reason", DataTypes.STRING()),
                                                    DataTypes.FIELD(
                                                            "original", DataTypes.BYTES()))))
                            .notNull()
                            .getLogicalType();

    private static final Logger LOG = LoggerFactory.getLogger(BadRecordFile.class);
    private static final int SHOWN_REASONS = 10;

    private final String location;
    private final Path file;

    BadRecordFile(String location) throws IOException {
        this.location = location;
        this.file = Locations.of(location);
    }

    String location() {
        return location;
    }

    /** Refuses a place where the file would spoil the output. */
    void checkIsOutside(Path output) throws IOException {
        if (DataFiles.contains(output, file)) {
            throw new CommandException(
                    location + " would be taken for data. Put it outside of OUTPUT.");
        }
    }

    void checkIsNew() throws IOException {
        if (file.getFileSystem().exists(file)) {
            throw new CommandException(
                    location + " already exists. Give --bad-records a new file.");
        }
    }

    /** Takes the bad records out of rows with the {@link #COLUMNS}, and returns the rest. */
    DataStream<RowData> divert(DataStream<RowData> rows, Path scratch) {
        rows.filter(row -> !row.isNullAt(1))
                .sinkTo(
                        FileSink.forRowFormat(scratch, new OriginalText())
                                .withBucketAssigner(new BasePathBucketAssigner<>())
                                .withOutputFileConfig(
                                        OutputFileConfig.builder()
                                                .withPartPrefix(Publication.HIDDEN + "part")
                                                .build())
                                .build());
        return rows.filter(row -> row.isNullAt(1));
    }

    /** Joins what the subtasks have written. */
    void write(Path directory) throws IOException {
        List<Path> parts =
                Directories.list(directory).stream()
                        .map(Directories.Entry::name)
                        .filter(name -> name.startsWith(Publication.HIDDEN))
                        .sorted()
                        .map(name -> DataFiles.resolve(directory, name))
                        .toList();
        if (parts.isEmpty()) {
            return;
        }
        Path draft = DataFiles.resolve(file.getParent(), "_bad-records-" + UUID.randomUUID());
        try {
            join(parts, draft);
            checkIsNew();
            DurableFiles.move(draft, file);
        } finally {
            DurableFiles.delete(draft);
        }
        DurableFiles.sync(List.of(file), file.getParent());
    }

    private static void join(List<Path> parts, Path target) throws IOException {
        try (FSDataOutputStream out =
                target.getFileSystem().create(target, WriteMode.NO_OVERWRITE)) {
            for (Path part : parts) {
                try (InputStream in = part.getFileSystem().open(part)) {
                    in.transferTo(out);
                }
            }
            out.sync();
        }
    }

    private static final class OriginalText implements Encoder<RowData> {
        private static final long serialVersionUID = 1L;

        @Override
        public void encode(RowData row, OutputStream out) throws IOException {
            RowData problem = row.getRow(1, 2);
            out.write(problem.getBinary(1));
            out.write('\n');
            JobCounts.add(IngestJob.BAD_RECORDS, 1);
            if (JobCounts.get(IngestJob.BAD_RECORDS) <= SHOWN_REASONS) {
                LOG.warn("Kept: {}", problem.getString(0));
            }
        }
    }
}
