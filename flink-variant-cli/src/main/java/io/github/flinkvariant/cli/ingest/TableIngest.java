package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cli.catalog.CatalogChoice;
import io.github.flinkvariant.cli.catalog.NamedTable;
import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.embedded.JobCounts;
import io.github.flinkvariant.internal.iceberg.sink.StagedLoad;
import io.github.flinkvariant.table.parquet.VariantParquetOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.WriteResult;
import org.apache.iceberg.types.Types;

/** An Iceberg table as the OUTPUT of {@code ingest}. A run is one commit. */
record TableIngest(IngestRun run, CatalogChoice catalog, Configuration configuration) {
    void ingest() throws Exception {
        BadRecordFile kept = run.kept();
        if (kept != null) {
            kept.checkIsNew();
        }
        try (NamedTable target = catalog.table(run.output())) {
            check(target);
            WriteResult files = load(target);
            run.summary()
                    .printForTable(
                            catalog,
                            target.path(),
                            count(files.dataFiles()),
                            JobCounts.get(IngestJob.BAD_RECORDS),
                            run.badRecordFile());
        }
    }

    /** Refuses a table that this run's rows do not belong in. */
    private void check(NamedTable target) {
        if (!target.exists()) {
            return;
        }
        Table table = target.load();
        String name = target.path().getFullName();
        List<String> columns =
                table.schema().columns().stream().map(Types.NestedField::name).toList();
        List<String> written = run.job().rowType().getFieldNames();
        if (!columns.equals(written)) {
            throw new CommandException(
                    "%s has the columns %s, but this run would write %s. Use --partition-by, or an INSERT in sql."
                            .formatted(
                                    name, String.join(", ", columns), String.join(", ", written)));
        }
        Snapshot current = table.currentSnapshot();
        if (!run.append()
                && current != null
                && !"0".equals(current.summary().get(SnapshotSummary.TOTAL_RECORDS_PROP))) {
            throw new CommandException(name + " already holds data. To add to it, use --append.");
        }
    }

    /** Creates the table if it is new, and gives the files that it has committed to it. */
    private WriteResult load(NamedTable target) throws Exception {
        Path scratch =
                new Path(configuration.get(CoreOptions.TMP_DIRS), "ingest-" + UUID.randomUUID());
        Path badRecords = new Path(scratch, BadRecordFile.PARTS);
        IngestJob job = run.job();
        try (Input input = run.openInput()) {
            DataStream<RowData> rows = job.rows(input, badRecords);
            if (!target.exists()) {
                target.create(job.rowType(), job.partitionKeys());
            }
            try (StagedLoad load = new StagedLoad(target.load(), new Path(scratch, "files"))) {
                load.write(rows, target.loader(), job.rowType(), writerOptions());
                run.execute(rows.getExecutionEnvironment(), input);
                run.console().stopSignal().ignoreFromHereOn();
                // First, so that the good rows never land without the bad ones.
                if (run.kept() != null) {
                    run.kept().write(badRecords);
                }
                return load.commit();
            }
        }
    }

    private Map<String, String> writerOptions() {
        Map<String, String> options = new HashMap<>(configuration.toMap());
        options.keySet().removeIf(key -> !key.startsWith(VariantParquetOptions.IDENTIFIER + "."));
        return options;
    }

    private static Summary.Written count(DataFile[] files) {
        return new Summary.Written(
                Stream.of(files).mapToLong(DataFile::recordCount).sum(),
                files.length,
                Stream.of(files).mapToLong(DataFile::fileSizeInBytes).sum());
    }
}
