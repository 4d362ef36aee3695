package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.cli.embedded.Locations;
import io.github.flinkvariant.compaction.DataFile;
import io.github.flinkvariant.compaction.DataFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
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
final class BadRecordFile implements AutoCloseable {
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

    private final Path file;
    private final Staging staging;

    /** Refuses a place where the file would replace another, or spoil the output. */
    BadRecordFile(String location, Path output) throws IOException {
        this.file = Locations.of(location);
        if (file.getFileSystem().exists(file)) {
            throw new CommandException(
                    location + " already exists. Give --bad-records a new file.");
        }
        if ((file + "/").startsWith(output + "/")) {
            throw new CommandException(
                    location + " would be taken for data. Put it outside of OUTPUT.");
        }
        this.staging = new Staging(file.getParent());
    }

    /** Takes the bad records out of rows with the {@link #COLUMNS}, and returns the rest. */
    DataStream<RowData> divert(DataStream<RowData> rows) {
        rows.filter(row -> !row.isNullAt(1))
                .sinkTo(
                        FileSink.forRowFormat(staging.directory(), new OriginalText())
                                .withBucketAssigner(new BasePathBucketAssigner<>())
                                .build());
        return rows.filter(row -> row.isNullAt(1));
    }

    /** Joins what the subtasks have written. */
    void publish() throws IOException {
        List<DataFile> parts = DataFiles.list(staging.directory());
        if (parts.isEmpty()) {
            return;
        }
        FileSystem fileSystem = file.getFileSystem();
        Path joined = DataFiles.resolve(staging.directory(), Staging.HIDDEN + "joined");
        try (OutputStream out = fileSystem.create(joined, FileSystem.WriteMode.NO_OVERWRITE)) {
            for (DataFile part : parts) {
                try (InputStream in = fileSystem.open(part.in(staging.directory()))) {
                    in.transferTo(out);
                }
            }
        }
        if (fileSystem.exists(file) || !fileSystem.rename(joined, file)) {
            throw new IOException("Cannot create " + file);
        }
    }

    @Override
    public void close() throws IOException {
        staging.close();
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
