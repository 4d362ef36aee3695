package io.github.flinkvariant.internal.compaction;

import io.github.flinkvariant.compaction.CompactionOptions;
import io.github.flinkvariant.internal.compaction.rewrite.FileRewriter;
import io.github.flinkvariant.internal.compaction.rewrite.GroupRows;
import io.github.flinkvariant.internal.compaction.rewrite.Inputs;
import io.github.flinkvariant.internal.compaction.rewrite.Inputs.Group;
import io.github.flinkvariant.internal.compaction.rewrite.SortOrder;
import io.github.flinkvariant.internal.compaction.rewrite.Unreadable;
import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.publish.DurableFiles;
import io.github.flinkvariant.internal.connector.publish.Receipts;
import io.github.flinkvariant.internal.connector.publish.Upload;
import io.github.flinkvariant.internal.connector.publish.UploadStream;
import io.github.flinkvariant.internal.connector.publish.Workspace;
import io.github.flinkvariant.internal.connector.publish.Workspace.Area;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.parquet.write.WriterSettings;
import io.github.flinkvariant.internal.table.parquet.WriterOptions;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem.WriteMode;
import org.apache.flink.core.fs.Path;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/** Turns a task's inputs into staged files, one for each set of inputs whose columns agree. */
final class Rewrite {
    private final Path from;
    private final Workspace workspace;
    private final Configuration writerOptions;
    private final SortOrder order;
    private final FileRewriter rewriter;
    private final Counter progress;

    Rewrite(Path from, Path to, Configuration options, File spillDirectory, Counter progress)
            throws IOException {
        this.from = from;
        this.workspace = Ledger.workspace(to);
        this.writerOptions = CompactionOptions.forWriter(options);
        this.order = SortOrder.parse(options.get(CompactionOptions.SORT_BY, ""));
        this.rewriter =
                new FileRewriter(
                        WriterOptions.budget(WriterOptions.memory(writerOptions)),
                        order,
                        spillDirectory);
        this.progress = progress;
    }

    TaskResult run(Task task) throws IOException {
        Map<InputFile, DataFile> files = new LinkedHashMap<>();
        task.inputs()
                .forEach(file -> files.put(new FlinkInputFile(file.in(from), file.size()), file));
        Inputs inputs = new Inputs();
        List<Merge> merges = new ArrayList<>();
        Deque<Group> groups = new ArrayDeque<>(inputs.group(files.keySet()));
        for (Group group = groups.poll(); group != null; group = groups.poll()) {
            WriterSettings settings = settingsFor(group, inputs);
            if (settings == null) {
                continue;
            }
            try {
                String id = Run.newMergeId(task.run());
                List<DataFile> merged = group.files().stream().map(files::get).toList();
                Path output =
                        DataFiles.resolve(workspace.directory(), Merge.outputName(id, merged));
                GroupRows rows = new GroupRows(inputs, group, progress::inc);
                long size =
                        Receipts.areUsedFor(output)
                                ? upload(id, output, rows, settings)
                                : stage(id, rows, settings);
                merges.add(new Merge(id, merged, size, System.currentTimeMillis()));
            } catch (Unreadable e) {
                // They are grouped again, so that no column of a bad file reaches an output.
                groups.addAll(inputs.group(inputs.readablePart(group, order)));
            }
        }
        Map<String, String> failures = new HashMap<>();
        inputs.failures()
                .forEach(
                        (file, why) ->
                                failures.put(Objects.requireNonNull(files.get(file)).name(), why));
        return new TaskResult(merges, failures);
    }

    /** Null if an option names a column that the group lacks. Other files may well have it. */
    private @Nullable WriterSettings settingsFor(Group group, Inputs inputs) {
        try {
            return WriterOptions.settings(group.schema().root(), writerOptions, Long.MAX_VALUE);
        } catch (ValidationException e) {
            group.files().forEach(file -> inputs.reject(file, String.valueOf(e.getMessage())));
            return null;
        }
    }

    /** Uploads the output under its own name, stages the receipt, and returns the output's size. */
    private long upload(String id, Path output, GroupRows rows, WriterSettings settings)
            throws IOException, Unreadable {
        try (UploadStream out = new UploadStream(output)) {
            Upload upload = out.finish(rewriter.rewrite(rows, settings, out).rows());
            Receipts.write(workspace.path(Area.STAGED, id), upload);
            return upload.size();
        }
    }

    /** Writes the output into the workspace, and returns its size. */
    private long stage(String id, GroupRows rows, WriterSettings settings)
            throws IOException, Unreadable {
        Path staged = workspace.path(Area.STAGED, id);
        try (FSDataOutputStream out =
                staged.getFileSystem().create(staged, WriteMode.NO_OVERWRITE)) {
            long size = rewriter.rewrite(rows, settings, out).bytes();
            out.sync();
            return size;
        } catch (IOException | Unreadable | RuntimeException e) {
            try {
                DurableFiles.delete(staged);
            } catch (IOException leftForTheNextRun) {
                e.addSuppressed(leftForTheNextRun);
            }
            throw e;
        }
    }
}
