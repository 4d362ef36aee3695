package io.github.flinkvariant.internal.connector.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.VariantJson;
import io.github.flinkvariant.testing.Lakes;
import io.github.flinkvariant.testing.LoopbackCluster;
import io.github.flinkvariant.testing.SteppedFileSystem;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.function.ThrowingConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Small files on a file system that is slow to answer. */
@Timeout(60)
class ReadAheadTest {
    private static final int FILES = 40;
    private static final int ROWS = 5;

    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

    @TempDir Path directory;

    private final List<String> opened = new CopyOnWriteArrayList<>();

    @BeforeEach
    void writeFiles() throws IOException {
        for (int file = 0; file < FILES; file++) {
            Files.write(
                    directory.resolve("%02d.json".formatted(file)),
                    Lakes.ids(file * ROWS, (file + 1) * ROWS));
        }
        SteppedFileSystem.isRemote = true;
    }

    @AfterEach
    void resetFileSystem() {
        SteppedFileSystem.reset();
    }

    @Test
    void manyAreAskedForAtOnceAndReadInTheirOrder() throws Exception {
        CountDownLatch asked = new CountDownLatch(ReadAhead.MAX_FILES);
        onOpen(
                file -> {
                    asked.countDown();
                    assertThat(asked.await(30, TimeUnit.SECONDS)).isTrue();
                });

        assertThat(query("SELECT id FROM t")).isEqualTo(allIds());
        assertThat(opened).hasSize(FILES).doesNotHaveDuplicates();
    }

    @Test
    void aLimitFetchesNoFileThatItDoesNotNeed() throws Exception {
        onOpen(file -> {});

        assertThat(query("SELECT id FROM t LIMIT 2")).containsExactly(0L, 1L);
        assertThat(opened.size()).isLessThanOrEqualTo(2);
    }

    @Test
    void aFailedFetchIsTriedAgainInItsTurn() throws Exception {
        onOpen(
                file -> {
                    if (file.endsWith("07.json") && Collections.frequency(opened, file) == 1) {
                        throw new IOException("Slow down");
                    }
                });

        assertThat(query("SELECT id FROM t")).isEqualTo(allIds());
    }

    @Test
    void aCheckpointKeepsTheOrderOfTheSplitsThatAreHeld() throws Exception {
        List<FileSourceSplit> splits =
                IntStream.range(0, 12)
                        .mapToObj(
                                file ->
                                        new FileSourceSplit(
                                                Integer.toString(100 - file),
                                                SteppedFileSystem.path(
                                                        directory.resolve(
                                                                "%02d.json".formatted(file))),
                                                0,
                                                9,
                                                0,
                                                9))
                        .toList();
        try (TableFileReader reader =
                new TableFileReader(
                        idleContext(),
                        VariantJson.forVariant().bulkFormat(),
                        ReadAhead.SMALL_FILES)) {
            reader.addSplits(splits);
            reader.start();

            assertThat(reader.snapshotState(1))
                    .extracting(FileSourceSplit::path)
                    .isEqualTo(splits.stream().map(FileSourceSplit::path).toList());
        }
    }

    private static SourceReaderContext idleContext() {
        Map<String, Object> answers =
                Map.of(
                        "getConfiguration",
                        new Configuration(),
                        "metricGroup",
                        UnregisteredMetricsGroup.createSourceReaderMetricGroup(),
                        "getIndexOfSubtask",
                        0);
        return (SourceReaderContext)
                Proxy.newProxyInstance(
                        ReadAheadTest.class.getClassLoader(),
                        new Class<?>[] {SourceReaderContext.class},
                        (proxy, method, arguments) -> answers.get(method.getName()));
    }

    private void onOpen(ThrowingConsumer<String, Exception> action) {
        SteppedFileSystem.beforeStep =
                step -> {
                    if (step.startsWith("open ")) {
                        opened.add(step);
                        try {
                            action.accept(step);
                        } catch (Exception e) {
                            throw new IOException(e);
                        }
                    }
                };
    }

    private static List<Object> allIds() {
        return LongStream.range(0, FILES * ROWS).<Object>mapToObj(id -> id).toList();
    }

    private List<Object> query(String query) throws Exception {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        tables.getConfig().set("parallelism.default", "1");
        tables.executeSql(
                "CREATE TABLE t (id BIGINT) WITH ('connector' = 'variant-files', 'path' = '%s', 'format' = 'variant-json', 'scan.parallelism' = '1')"
                        .formatted(SteppedFileSystem.path(directory)));
        List<Object> ids = new ArrayList<>();
        try (CloseableIterator<Row> rows = tables.executeSql(query).collect()) {
            rows.forEachRemaining(row -> ids.add(row.getField(0)));
        }
        return ids;
    }
}
