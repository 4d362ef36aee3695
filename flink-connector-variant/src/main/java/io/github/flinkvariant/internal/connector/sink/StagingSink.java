package io.github.flinkvariant.internal.connector.sink;

import io.github.flinkvariant.internal.connector.publish.Publication;
import io.github.flinkvariant.internal.connector.publish.Staging;
import io.github.flinkvariant.internal.table.parquet.ParquetWriterFactory;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Writes a bounded job's rows to the files that a {@link Publication} then makes visible. */
@Internal
public final class StagingSink {
    private static final long FILE_SIZE = 512 << 20;

    private final RowPartitioner partitions;
    private final ParquetEncoding encoding;

    /** Throws a {@code ValidationException} for a Parquet option that cannot work. */
    public StagingSink(RowType rowType, List<String> partitionKeys, ReadableConfig parquetOptions) {
        this.partitions = new RowPartitioner(rowType, partitionKeys, PartitionNames.NULL);
        this.encoding =
                new ParquetEncoding(
                        ParquetWriterFactory.of(
                                partitions.storedType(), parquetOptions, FILE_SIZE));
    }

    public void write(DataStream<RowData> rows, Publication publication) throws IOException {
        SpillDirectories spillDirectories =
                SpillDirectories.of(rows.getExecutionEnvironment().getConfiguration());
        rows.sinkTo(
                new Stage(
                        new FileLayout(partitions, encoding, FILE_SIZE, spillDirectories),
                        publication.staging()));
    }

    private record Stage(FileLayout layout, Staging staging)
            implements Sink<RowData>, SupportsCommitter<FileSinkCommittable> {
        @Override
        public SinkWriter<RowData> createWriter(WriterInitContext context) throws IOException {
            return new PartitionedWriter(layout, staging::pathOf, context);
        }

        @Override
        public Committer<FileSinkCommittable> createCommitter(CommitterInitContext context) {
            return new HandOver(staging);
        }

        @Override
        public SimpleVersionedSerializer<FileSinkCommittable> getCommittableSerializer() {
            return new CommittableSerializer();
        }
    }

    private record HandOver(Staging staging) implements Committer<FileSinkCommittable> {
        @Override
        public void commit(Collection<CommitRequest<FileSinkCommittable>> requests)
                throws IOException {
            for (CommitRequest<FileSinkCommittable> request : requests) {
                FileSinkCommittable file = request.getCommittable();
                staging.add(file.getBucketId(), Committables.upload(file));
            }
        }

        @Override
        public void close() {}
    }
}
