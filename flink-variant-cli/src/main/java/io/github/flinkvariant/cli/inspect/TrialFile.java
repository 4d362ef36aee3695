package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.table.FileFormat;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.table.parquet.ParquetWriterFactory;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;

/** A temporary Parquet file of records from text, which shows how they would be shredded. */
final class TrialFile {
    private static final int MAX_SAMPLED_FILES = 100;
    private static final long MAX_SAMPLED_BYTES = 64 << 20;

    private final TextRecords records;
    private final ParquetWriterFactory writers;
    private final Path path;
    private long bytes;
    private boolean isComplete = true;

    TrialFile(FileFormat format, Configuration configuration) {
        this.records = new TextRecords(format, configuration);
        this.writers =
                ParquetWriterFactory.of(
                        TextRecords.ROW, FileFormat.PARQUET.optionsIn(configuration));
        this.path =
                Path.fromLocalFile(
                        new File(
                                ConfigurationUtils.getRandomTempDirectory(configuration),
                                "trial-" + UUID.randomUUID()));
    }

    /** Takes the first records of files from all over the lake. */
    Survey ofSample(Lake lake, Scope scope) throws IOException {
        List<DataFile> all = lake.files();
        int count = Math.min(all.size(), MAX_SAMPLED_FILES);
        isComplete = count == all.size();
        List<DataFile> spread =
                LongStream.range(0, count)
                        .mapToObj(i -> all.get((int) (i * all.size() / count)))
                        .toList();
        return survey(lake.root(), spread, MAX_SAMPLED_BYTES / count, scope);
    }

    Survey ofAll(Lake lake, Scope scope) throws IOException {
        return survey(lake.root(), lake.files(), Long.MAX_VALUE, scope);
    }

    /** Whether it holds every record. */
    boolean isComplete() {
        return isComplete;
    }

    private Survey survey(Path root, List<DataFile> files, long bytesOfEach, Scope scope)
            throws IOException {
        long size;
        try (FSDataOutputStream out =
                path.getFileSystem().create(path, FileSystem.WriteMode.NO_OVERWRITE)) {
            BulkWriter<RowData> writer = writers.create(out);
            for (DataFile file : files) {
                long before = bytes;
                isComplete &=
                        records.read(root, file, row -> add(row, writer) - before < bytesOfEach);
            }
            writer.finish();
            size = out.getPos();
        }
        return Survey.of(path, List.of(new DataFile("", size, 0)), scope);
    }

    private long add(RowData row, BulkWriter<RowData> writer) throws IOException {
        writer.addElement(row);
        bytes += row.isNullAt(0) ? 1 : FlinkVariants.unwrap(row.getVariant(0)).value().length;
        return bytes;
    }
}
