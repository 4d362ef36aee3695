package io.github.flinkvariant;

import io.github.flinkvariant.table.json.EvenSplitEnumerator;
import io.github.flinkvariant.table.json.JsonBulkFormat;
import io.github.flinkvariant.table.json.JsonDeserializationSchema;
import io.github.flinkvariant.table.json.JsonSerializationSchema;
import io.github.flinkvariant.table.json.ReadPlan;
import io.github.flinkvariant.table.json.SkipListener;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;

/** The {@code variant-json} format for the DataStream API. */
public final class VariantJson {
    private static final RowType LONE_VARIANT =
            RowType.of(false, new LogicalType[] {new VariantType()}, new String[] {"v"});

    private VariantJson() {}

    /** Starts to describe how JSON is read. By default, rows are {@code ROW<v VARIANT>}. */
    public static ReaderBuilder reader() {
        return new ReaderBuilder();
    }

    /** Writes each row as a message. A lone VARIANT's SQL NULL gives null, a Kafka tombstone. */
    public static SerializationSchema<RowData> serializationSchema(RowType rowType) {
        return new JsonSerializationSchema(rowType, new Configuration(), ZoneOffset.UTC, true);
    }

    /** Writes each row as a line, for {@code FileSink.forRowFormat}. */
    public static Encoder<RowData> encoder(RowType rowType) {
        SerializationSchema<RowData> json =
                new JsonSerializationSchema(rowType, new Configuration(), ZoneOffset.UTC, false);
        return (row, out) -> {
            out.write(json.serialize(row));
            out.write('\n');
        };
    }

    /** Columns and options have the same meaning as in SQL, and are checked in the last call. */
    public static final class ReaderBuilder {
        private final Configuration options = new Configuration();
        private RowType rowType = LONE_VARIANT;
        private ZoneId zone = ZoneOffset.UTC;
        private SkipListener skipListener = SkipListener.NONE;

        private ReaderBuilder() {}

        public ReaderBuilder rowType(RowType columns) {
            this.rowType = columns;
            return this;
        }

        /** Sets one of the {@link VariantJsonOptions}. */
        public <T> ReaderBuilder option(ConfigOption<T> option, T value) {
            options.set(option, value);
            return this;
        }

        /** Sets an option by its key without the format's prefix, such as {@code records-path}. */
        public ReaderBuilder option(String key, String value) {
            options.setString(key, value);
            return this;
        }

        /** Sets options by their keys, without the {@code variant-json.} prefix. */
        public ReaderBuilder options(Map<String, String> values) {
            values.forEach(this::option);
            return this;
        }

        /** Sets where a TIMESTAMP_LTZ column takes a time without an offset to be. UTC if unset. */
        public ReaderBuilder timeZone(ZoneId localZone) {
            this.zone = localZone;
            return this;
        }

        /** Sets who hears of each record in a file that {@code ignore-parse-errors} skips. */
        public ReaderBuilder onBadRecord(SkipListener listener) {
            this.skipListener = listener;
            return this;
        }

        /** For a source of messages, such as Kafka. */
        public DeserializationSchema<RowData> deserializationSchema() {
            return new JsonDeserializationSchema(plan(), InternalTypeInfo.of(rowType));
        }

        /**
         * For {@code FileSource.forBulkFileFormat}. Files stay whole, because a source that watches
         * a directory keeps only the first split of a new file. {@link #fileSource} splits safely.
         */
        public BulkFormat<RowData, FileSourceSplit> bulkFormat() {
            return new JsonBulkFormat(plan(), InternalTypeInfo.of(rowType), skipListener, false);
        }

        /**
         * A source that shares large uncompressed files among its parallel readers, so one file's
         * records can arrive out of order.
         */
        public FileSource.FileSourceBuilder<RowData> fileSource(Path... paths) {
            return FileSource.forBulkFileFormat(bulkFormat(), paths)
                    .setFileEnumerator(EvenSplitEnumerator::new);
        }

        private ReadPlan plan() {
            return new ReadPlan(rowType, options, zone);
        }
    }
}
