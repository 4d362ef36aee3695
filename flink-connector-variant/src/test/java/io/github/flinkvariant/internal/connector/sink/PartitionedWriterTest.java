package io.github.flinkvariant.internal.connector.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.internal.connector.publish.Upload;
import io.github.flinkvariant.internal.table.parquet.ParquetWriterFactory;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.testing.Lakes;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;
import org.apache.flink.metrics.testutils.MetricListener;
import org.apache.flink.runtime.metrics.groups.MetricsGroupTestUtils;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One subtask's writer, with so little memory that it keeps one file open. */
class PartitionedWriterTest {
    private static final RowType ROWS =
            RowType.of(
                    new LogicalType[] {new VariantType(), new IntType()}, new String[] {"v", "p"});
    private static final String PADDING = "x".repeat(1000);

    private final JsonToVariant json = new JsonToVariant();
    private final MetricListener metrics = new MetricListener();

    @TempDir Path lake;

    @Test
    void interleavedPartitionsGetOneFileEachWithTheirRowsInOrder() throws Exception {
        try (PartitionedWriter writer = newWriter()) {
            for (int id = 0; id < 5000; id++) {
                write(writer, id, id % 50);
            }
            assertThat(SinkTables.names(lake)).as("the open files").hasSize(1);
            commit(writer);
        }

        assertThat(Lakes.files(lake)).hasSize(50);
        for (int partition = 0; partition < 50; partition++) {
            assertThat(Lakes.values(lake.resolve("p=" + partition)))
                    .isEqualTo(
                            IntStream.iterate(partition, id -> id < 5000, id -> id + 50)
                                    .mapToObj(PartitionedWriterTest::text)
                                    .toList());
        }
    }

    @Test
    void aPartitionThatHasGoneQuietGivesItsPlaceToTheNext() throws Exception {
        try (PartitionedWriter writer = newWriter()) {
            for (int id = 0; id < 3000; id++) {
                write(writer, id, Math.min(id, 1));
            }
            assertThat(SinkTables.names(lake)).as("files that have been started").hasSize(2);
            commit(writer);
        }

        assertThat(Lakes.values(lake))
                .isEqualTo(IntStream.range(0, 3000).mapToObj(PartitionedWriterTest::text).toList());
    }

    @Test
    void aFailedTaskLeavesNoFileBehind() throws Exception {
        try (PartitionedWriter writer = newWriter()) {
            for (int id = 0; id < 3000; id++) {
                write(writer, id, Math.min(id, 1));
            }
        }

        assertThat(SinkTables.names(lake)).isEmpty();
    }

    @Test
    void metricsCountFilesBytesAndWhatWasNotShredded() throws Exception {
        try (PartitionedWriter writer = newWriter("shredding.infer", "false")) {
            write(writer, 0, 0);
            write(writer, 1, 1);
            commit(writer);
        }

        assertThat(metrics.getCounter("variantFiles", "numFiles").orElseThrow().getCount())
                .isEqualTo(2);
        assertThat(metrics.getCounter("numBytesSend").orElseThrow().getCount())
                .isEqualTo(
                        Lakes.files(lake).stream().mapToLong(file -> file.toFile().length()).sum());
        assertThat(unshreddedShare()).isBetween(0.95, 1.05);
    }

    @Test
    void shreddedRowsLeaveNothingUnshredded() throws Exception {
        try (PartitionedWriter writer =
                newWriter("fields.v.shredding-schema", "ROW<id INT, padding STRING>")) {
            write(writer, 0, 0);
            commit(writer);
        }

        assertThat(unshreddedShare()).isZero();
    }

    private double unshreddedShare() {
        return metrics.<Double>getGauge("variantFiles", "unshreddedShare").orElseThrow().getValue();
    }

    private PartitionedWriter newWriter(String... option) throws IOException {
        Configuration options = Configuration.fromMap(Map.of("writer-memory", "4mb"));
        if (option.length > 0) {
            options.setString(option[0], option[1]);
        }
        RowPartitioner partitions = new RowPartitioner(ROWS, List.of("p"), PartitionNames.NULL);
        FileEncoding parquet =
                new ParquetEncoding(ParquetWriterFactory.of(partitions.storedType(), options));
        SinkWriterMetricGroup group =
                MetricsGroupTestUtils.mockWriterMetricGroup(metrics.getMetricGroup());
        // The writer asks its context for nothing but the metrics.
        WriterInitContext context =
                (WriterInitContext)
                        Proxy.newProxyInstance(
                                getClass().getClassLoader(),
                                new Class<?>[] {WriterInitContext.class},
                                (proxy, method, arguments) -> group);
        return new PartitionedWriter(
                new FileLayout(
                        partitions, parquet, Long.MAX_VALUE, new SpillDirectories(List.of())),
                name -> Lakes.flink(lake.resolve(name)),
                context);
    }

    private void write(PartitionedWriter writer, int id, int partition) throws IOException {
        byte[] text = text(id).getBytes(StandardCharsets.UTF_8);
        writer.write(
                GenericRowData.of(FlinkVariants.wrap(json.parse(text, 0, text.length)), partition),
                null);
    }

    private static void commit(PartitionedWriter writer) throws IOException {
        for (FileSinkCommittable file : writer.prepareCommit()) {
            ((Upload) file.getPendingFile()).commit();
        }
    }

    private static String text(int id) {
        return "{\"id\":" + id + ",\"padding\":\"" + PADDING + "\"}";
    }
}
