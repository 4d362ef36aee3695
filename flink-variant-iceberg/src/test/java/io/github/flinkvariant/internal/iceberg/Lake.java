package io.github.flinkvariant.internal.iceberg;

import io.github.flinkvariant.internal.iceberg.catalog.VariantIcebergCatalog;
import io.github.flinkvariant.internal.iceberg.read.DataFileReader;
import io.github.flinkvariant.internal.iceberg.read.FileRows;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.data.RowData;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;

/** A SQL session on an embedded catalog, whose current database is {@code lake.db}. */
public final class Lake {
    final TableEnvironment tables;

    public Lake(Path warehouse) {
        this(warehouse, Map.of());
    }

    Lake(Path warehouse, Map<String, String> settings) {
        Map<String, String> all =
                new HashMap<>(
                        Map.of(
                                "execution.runtime-mode",
                                "batch",
                                "parallelism.default",
                                "1",
                                "table.local-time-zone",
                                "UTC"));
        all.putAll(settings);
        tables = TableEnvironment.create(Configuration.fromMap(all));
        run(
                "LOAD MODULE variants",
                "CREATE CATALOG lake WITH ('type' = 'variant-iceberg', 'warehouse' = '"
                        + warehouse
                        + "')",
                "CREATE DATABASE IF NOT EXISTS lake.db",
                "USE lake.db");
    }

    /** A cluster for the jobs of a test class, which is quicker than one for each job. */
    static MiniClusterExtension cluster() {
        return new MiniClusterExtension(
                new MiniClusterResourceConfiguration.Builder()
                        .setNumberSlotsPerTaskManager(4)
                        .build());
    }

    /** Runs statements, and waits for each. */
    public Lake run(String... statements) {
        for (String statement : statements) {
            try {
                tables.executeSql(statement).await();
            } catch (InterruptedException | java.util.concurrent.ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
        return this;
    }

    /** The result's rows, sorted, with a space between fields. */
    public List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        tables.executeSql(query).collect().forEachRemaining(row -> rows.add(text(row)));
        rows.sort(null);
        return rows;
    }

    static String text(Row row) {
        return IntStream.range(0, row.getArity())
                .mapToObj(
                        i -> org.apache.flink.util.StringUtils.arrayAwareToString(row.getField(i)))
                .collect(Collectors.joining(" "));
    }

    public Table table(String name) {
        return ((VariantIcebergCatalog) tables.getCatalog("lake").orElseThrow())
                .loadTable(new ObjectPath("db", name));
    }

    List<DataFile> files(String name) {
        List<DataFile> files = new ArrayList<>();
        table(name)
                .newScan()
                .includeColumnStats()
                .planFiles()
                .forEach(task -> files.add(task.file()));
        return files;
    }

    /** Writes rows as one data file of a table without partitions, which is yet to be committed. */
    static DataFile write(Table table, RowData... rows) throws IOException {
        DataWriter<RowData> file = writers(table).newDataWriter(newFile(table), table.spec(), null);
        try (file) {
            file.write(List.of(rows));
        }
        return file.toDataFile();
    }

    /** For each row, sorted: one INT column, the row's id, and the commit that last changed it. */
    static List<String> lineage(Table table, int column) throws IOException {
        Schema schema =
                MetadataColumns.schemaWithRowLineage(
                        new Schema(table.schema().columns().get(column)));
        DataFileReader reader = new DataFileReader(table, schema, table.schemas().values());
        List<String> lines = new ArrayList<>();
        for (FileScanTask task : table.newScan().planFiles()) {
            try (FileRows rows = reader.open(task, ReadPlan.of(FlinkTypes.of(schema)), 0)) {
                for (RowData row = rows.read(); row != null; row = rows.read()) {
                    lines.add(row.getInt(0) + " " + row.getLong(1) + " " + row.getLong(2));
                }
            }
        }
        lines.sort(null);
        return lines;
    }

    static ParquetFileWriters writers(Table table) {
        return new ParquetFileWriters(WriteSettings.of(table, Map.of()));
    }

    static EncryptedOutputFile newFile(Table table) {
        return OutputFileFactory.builderFor(table, 0, 0)
                .format(FileFormat.PARQUET)
                .build()
                .newOutputFile();
    }
}
