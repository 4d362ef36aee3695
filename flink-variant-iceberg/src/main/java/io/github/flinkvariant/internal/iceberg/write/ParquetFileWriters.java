package io.github.flinkvariant.internal.iceberg.write;

import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.write.LearntSchemas;
import io.github.flinkvariant.internal.parquet.write.MemoryBudget;
import io.github.flinkvariant.internal.parquet.write.OpenFiles;
import io.github.flinkvariant.internal.table.parquet.WriterOptions;
import io.github.flinkvariant.internal.table.parquet.write.ParquetRowWriter;
import io.github.flinkvariant.internal.table.parquet.write.TableSchemas;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.FileWriterFactory;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Opens a table's files for writing. They share one memory budget, so one thread must write them.
 */
public final class ParquetFileWriters implements FileWriterFactory<RowData> {
    private final WriteSettings settings;
    private final MemoryBudget budget;
    private final OpenFiles openFiles;
    private final Set<ParquetAppender<?>> unfinished = new HashSet<>();

    public ParquetFileWriters(WriteSettings settings) {
        this.settings = settings;
        this.budget = WriterOptions.budget(settings.memory());
        this.openFiles = new OpenFiles(settings.parquet(), budget);
    }

    public static SchemaNode parquetSchema(Schema schema) {
        return TableSchemas.of(FlinkTypes.of(schema), fields(schema.asStruct()));
    }

    @Override
    public DataWriter<RowData> newDataWriter(
            EncryptedOutputFile file, PartitionSpec spec, @Nullable StructLike partition) {
        return new DataWriter<>(
                open(file, settings.schema(), settings.rowType(), settings.metrics(), row -> row),
                FileFormat.PARQUET,
                location(file),
                spec,
                partition,
                null);
    }

    /** For rows of just the table's identifier fields. */
    @Override
    public EqualityDeleteWriter<RowData> newEqualityDeleteWriter(
            EncryptedOutputFile file, PartitionSpec spec, @Nullable StructLike partition) {
        return newEqualityDeleteWriter(
                file, spec, partition, settings.schema().identifierFieldIds());
    }

    /** For rows of just these top-level fields, in the table's order. */
    public EqualityDeleteWriter<RowData> newEqualityDeleteWriter(
            EncryptedOutputFile file,
            PartitionSpec spec,
            @Nullable StructLike partition,
            Set<Integer> fieldIds) {
        WriteSettings keys = settings.select(fieldIds);
        return new EqualityDeleteWriter<>(
                open(file, keys.schema(), keys.rowType(), settings.metrics(), row -> row),
                FileFormat.PARQUET,
                location(file),
                spec,
                partition,
                null,
                null,
                fieldIds.stream().mapToInt(Integer::intValue).sorted().toArray());
    }

    /** For tables of version 2. Later versions take deletion vectors, which are not Parquet. */
    @Override
    public PositionDeleteWriter<RowData> newPositionDeleteWriter(
            EncryptedOutputFile file, PartitionSpec spec, @Nullable StructLike partition) {
        Schema schema = DeleteSchemaUtil.pathPosSchema();
        return new PositionDeleteWriter<>(
                open(
                        file,
                        schema,
                        FlinkTypes.of(schema),
                        MetricsConfig.forPositionDelete(),
                        delete ->
                                GenericRowData.of(
                                        StringData.fromString(delete.path().toString()),
                                        delete.pos())),
                FileFormat.PARQUET,
                location(file),
                spec,
                partition,
                null);
    }

    public LearntSchemas schemas() {
        return openFiles.schemas();
    }

    /** The bytes of heap that the thread may fill, with its files and its own buffers. */
    public long memory() {
        return budget.share();
    }

    /** Says how much of {@link #memory} the thread's own buffers take. */
    public void reserve(long bytes) {
        openFiles.reserve(bytes);
    }

    /** Gives up the files that are still open, and deletes what was written of them. */
    public void abort(FileIO io) throws IOException {
        for (ParquetAppender<?> file : List.copyOf(unfinished)) {
            file.abort(io);
        }
    }

    private <T> ParquetAppender<T> open(
            EncryptedOutputFile file,
            Schema schema,
            RowType rowType,
            MetricsConfig metrics,
            Function<T, RowData> toRow) {
        LazyOutput out = new LazyOutput(file.encryptingOutputFile());
        ParquetAppender<T> appender =
                new ParquetAppender<>(
                        out,
                        new ParquetRowWriter(out, rowType, parquetSchema(schema), openFiles),
                        toRow,
                        summary -> new FileMetrics(summary, metrics, settings).of(schema),
                        unfinished::remove);
        unfinished.add(appender);
        return appender;
    }

    private static String location(EncryptedOutputFile file) {
        return file.encryptingOutputFile().location();
    }

    private static List<TableSchemas.Field> fields(Type type) {
        return type.isNestedType()
                ? type.asNestedType().fields().stream().map(ParquetFileWriters::field).toList()
                : List.of();
    }

    private static TableSchemas.Field field(Types.NestedField field) {
        Type type = field.type();
        return new TableSchemas.Field(
                field.fieldId(),
                type instanceof Types.FixedType fixed ? fixed.length() : 0,
                type instanceof Types.UUIDType,
                fields(type));
    }
}
