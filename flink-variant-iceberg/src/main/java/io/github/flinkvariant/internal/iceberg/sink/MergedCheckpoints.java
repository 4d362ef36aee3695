package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.PositionDeleteFiles;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.apache.iceberg.io.WriteResult;
import org.apache.iceberg.types.Comparators;

/**
 * Makes one subtask's upserts of several checkpoints fit for one commit. The equality deletes of a
 * later checkpoint would not apply to the rows of an earlier one, so those are deleted by position.
 */
record MergedCheckpoints(Table table, WriteSettings settings) {
    WriteResult merge(List<WriteResult> oldestFirst) throws IOException {
        if (oldestFirst.size() == 1) {
            return oldestFirst.get(0);
        }
        WriteResult.Builder merged = WriteResult.builder();
        DataFileReader reader =
                new DataFileReader(table, settings.schema(), List.of(settings.schema()));
        PositionDeleteFiles positions =
                new PositionDeleteFiles(table, new ParquetFileWriters(settings));
        List<DeleteFile> laterKeys = new ArrayList<>();
        Set<String> replaced = new HashSet<>();
        for (int i = oldestFirst.size() - 1; i >= 0; i--) {
            WriteResult result = oldestFirst.get(i);
            for (DataFile file : result.dataFiles()) {
                BitSet deleted = reader.deleted(task(file, result.deleteFiles(), laterKeys));
                if (!deleted.isEmpty()) {
                    positions.add(file, deleted.stream());
                }
            }
            merged.addDataFiles(result.dataFiles());
            for (DeleteFile file : result.deleteFiles()) {
                if (file.content() == FileContent.EQUALITY_DELETES) {
                    laterKeys.add(file);
                } else {
                    replaced.add(file.location());
                }
            }
        }
        merged.addDeleteFiles(laterKeys).addDeleteFiles(positions.finish());
        replaced.forEach(table.io()::deleteFile);
        return merged.build();
    }

    private FileScanTask task(DataFile file, DeleteFile[] ownDeletes, List<DeleteFile> laterKeys) {
        PartitionSpec spec = table.spec();
        Comparator<StructLike> partitions = Comparators.forType(spec.partitionType());
        return new BaseFileScanTask(
                file,
                Stream.concat(
                                Stream.of(ownDeletes)
                                        .filter(
                                                own ->
                                                        file.location()
                                                                .equals(own.referencedDataFile())),
                                laterKeys.stream()
                                        .filter(
                                                keys ->
                                                        partitions.compare(
                                                                        keys.partition(),
                                                                        file.partition())
                                                                == 0))
                        .toArray(DeleteFile[]::new),
                SchemaParser.toJson(spec.schema()),
                PartitionSpecParser.toJson(spec),
                ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
    }
}
