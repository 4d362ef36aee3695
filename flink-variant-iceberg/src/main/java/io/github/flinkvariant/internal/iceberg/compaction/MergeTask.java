package io.github.flinkvariant.internal.iceberg.compaction;

import io.github.flinkvariant.internal.compaction.rewrite.TableRows;
import io.github.flinkvariant.internal.compaction.rewrite.Unreadable;
import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.read.FileRows;
import io.github.flinkvariant.internal.iceberg.write.FileNames;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.RewrittenFile;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that a worker needs to rewrite some files of one partition, with no call to the catalog.
 *
 * @param index its place in the round
 * @param table a copy that can be serialized
 * @param history every schema that the table has had
 */
public record MergeTask(
        int index,
        Table table,
        List<Schema> history,
        CompactionSettings settings,
        WriteSettings writing,
        List<FileScanTask> inputs)
        implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(MergeTask.class);

    /** Never throws, so that no merge can fail the job that it runs in. */
    public MergeResult run(File spillDirectory, LongConsumer progress) {
        try {
            return new MergeResult.Written(index, rewrite(spillDirectory, progress));
        } catch (Unreadable e) {
            return new MergeResult.BadInput(index, e.location(), e.describe());
        } catch (IOException | RuntimeException | Error e) {
            LOG.debug("Cannot write a merged file of {}", table.name(), e);
            return new MergeResult.Failed(index, e.toString());
        }
    }

    private @Nullable DataFile rewrite(File spillDirectory, LongConsumer progress)
            throws IOException, Unreadable {
        DataFileReader reader = new DataFileReader(table, writing.schema(), history);
        ReadPlan plan = ReadPlan.of(writing.rowType());
        List<TableRows.Input> files = new ArrayList<>();
        for (FileScanTask input : inputs) {
            TableRows.Opener opener =
                    selector -> {
                        FileRows rows = reader.open(input, plan.within(selector), 0);
                        return new TableRows.Reader(rows::read, rows);
                    };
            files.add(
                    new TableRows.Input(
                            input.file().location(),
                            input.length(),
                            input.file().recordCount(),
                            opener));
        }
        TableRows rows =
                new TableRows(
                        writing.rowType(),
                        ParquetFileWriters.parquetSchema(writing.schema()),
                        files,
                        progress);

        // The output keeps the inputs' spec, within which later equality deletes find it.
        PartitionSpec spec = inputs.get(0).spec();
        StructLike partition = inputs.get(0).partition();
        OutputFileFactory names =
                OutputFileFactory.builderFor(table, index, 0)
                        .format(FileFormat.PARQUET)
                        .suffix(settings.fileSuffix())
                        .build();
        EncryptedOutputFile file = new FileNames(names).next(spec, partition);
        return new RewrittenFile(writing, settings.order(), spillDirectory)
                .write(
                        rows,
                        table.io(),
                        file.encryptingOutputFile(),
                        DataFiles.builder(spec).withPartition(partition));
    }
}
