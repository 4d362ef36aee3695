package io.github.flinkvariant.internal.connector.source;

import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordMapperWrapperRecordIterator;
import org.apache.flink.connector.file.table.EnrichedRowData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** Makes a query's rows from those in a file, the values of its partition and its metadata. */
final class TableRowFormat implements BulkFormat<RowData, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private final BulkFormat<RowData, FileSourceSplit> stored;
    private final PartitionColumns partitions;
    private final List<FileMetadata> metadata;
    private final TypeInformation<RowData> producedType;

    /**
     * As {@link EnrichedRowData} has it: a stored column's index, or the complement of an index
     * into the partition values and then the metadata.
     */
    private final int[] sources;

    /**
     * @param storedColumns the columns that {@code stored} gives
     * @param columns the physical columns to give, which the metadata follows
     */
    TableRowFormat(
            BulkFormat<RowData, FileSourceSplit> stored,
            List<String> storedColumns,
            PartitionColumns partitions,
            List<String> columns,
            List<FileMetadata> metadata,
            TypeInformation<RowData> producedType) {
        this.stored = stored;
        this.partitions = partitions;
        this.metadata = metadata;
        this.producedType = producedType;
        this.sources = new int[columns.size() + metadata.size()];
        for (int i = 0; i < columns.size(); i++) {
            int key = partitions.names().indexOf(columns.get(i));
            sources[i] = key >= 0 ? ~key : storedColumns.indexOf(columns.get(i));
        }
        for (int i = 0; i < metadata.size(); i++) {
            sources[columns.size() + i] = ~(partitions.size() + i);
        }
    }

    /** The format that reads the files for another, which may be the same. */
    static BulkFormat<RowData, FileSourceSplit> storedBy(
            BulkFormat<RowData, FileSourceSplit> format) {
        return format instanceof TableRowFormat rows ? rows.stored : format;
    }

    @Override
    public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
            throws IOException {
        EnrichedRowData row = rowOf(split);
        return RecordMapperWrapperRecordIterator.wrapReader(
                stored.createReader(config, split), row::replaceMutableRow);
    }

    @Override
    public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
            throws IOException {
        EnrichedRowData row = rowOf(split);
        return RecordMapperWrapperRecordIterator.wrapReader(
                stored.restoreReader(config, split), row::replaceMutableRow);
    }

    @Override
    public boolean isSplittable() {
        return stored.isSplittable();
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return producedType;
    }

    /** The row that adds a split's values to a stored one. */
    EnrichedRowData rowOf(FileSourceSplit split) {
        GenericRowData values = partitions.valuesOf(split.path());
        GenericRowData fixed = new GenericRowData(partitions.size() + metadata.size());
        for (int i = 0; i < partitions.size(); i++) {
            fixed.setField(i, values.getField(i));
        }
        for (int i = 0; i < metadata.size(); i++) {
            fixed.setField(partitions.size() + i, metadata.get(i).read(split));
        }
        return new EnrichedRowData(fixed, sources);
    }
}
