package io.github.flinkvariant;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.json.VariantToJson;
import io.github.flinkvariant.parquet.Codec;
import io.github.flinkvariant.table.json.VariantJsonOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.FileSourceSplitState;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.connector.file.src.util.Utils;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens the files and checkpointed splits that each release has written. Never change those of an
 * earlier release; {@code -Dupgrade.record=<version>} adds the current one's.
 */
class UpgradeTest {
    /** Relative to the module, so that a recorded split finds its file on any machine. */
    private static final Path FIXTURES = Path.of("src/test/resources/upgrade");

    /** Documents of rows, with bad records among them, which a position has to count. */
    private static final Path INPUT = FIXTURES.resolve("input.json");

    private static final Path ROWS = FIXTURES.resolve("rows.jsonl");
    private static final int CHECKPOINTED_ROWS = 7;

    private final BulkFormat<RowData, FileSourceSplit> json =
            VariantJson.forVariant()
                    .option(VariantJsonOptions.RECORDS_PATH, "$.rows[*]")
                    .option(VariantJsonOptions.IGNORE_PARSE_ERRORS, true)
                    .bulkFormat();
    private final BulkFormat<RowData, FileSourceSplit> parquet =
            VariantParquet.forVariant().bulkFormat();

    static List<Path> releases() throws IOException {
        try (Stream<Path> entries = Files.list(FIXTURES)) {
            return entries.filter(Files::isDirectory).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void filesOfEveryCodecGiveTheirRows(Path release) throws IOException {
        try (Stream<Path> files = Files.list(release)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet")))
                    .isNotEmpty()
                    .allSatisfy(
                            file ->
                                    assertThat(texts(open(parquet, file)))
                                            .isEqualTo(Files.readAllLines(ROWS)));
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void checkpointedSplitsResumeAtTheNextRow(Path release) throws IOException {
        List<String> rest = Files.readAllLines(ROWS).stream().skip(CHECKPOINTED_ROWS).toList();

        assertThat(texts(restore(json, release.resolve("json.split")))).isEqualTo(rest);
        assertThat(texts(restore(parquet, release.resolve("parquet.split")))).isEqualTo(rest);
    }

    @Test
    @EnabledIfSystemProperty(named = "upgrade.record", matches = ".+")
    void recordThisRelease() throws IOException {
        Path release =
                Files.createDirectory(FIXTURES.resolve(System.getProperty("upgrade.record")));
        for (Codec codec : Codec.values()) {
            write(codec, release.resolve(codec.name().toLowerCase(Locale.ROOT) + ".parquet"));
        }
        checkpoint(json, INPUT, release.resolve("json.split"));
        checkpoint(parquet, release.resolve("zstd.parquet"), release.resolve("parquet.split"));

        filesOfEveryCodecGiveTheirRows(release);
        checkpointedSplitsResumeAtTheNextRow(release);
    }

    private void write(Codec codec, Path file) throws IOException {
        try (FSDataOutputStream out = new LocalDataOutputStream(file.toFile())) {
            BulkWriter<RowData> writer =
                    VariantParquet.forVariant()
                            .option("compression", codec.name())
                            .option("fields.v.bloom-filter-paths", "$.id")
                            .writerFactory()
                            .create(out);
            for (RowData row : rows(open(json, INPUT))) {
                writer.addElement(row);
            }
            writer.finish();
        }
    }

    /** Saves what {@code FileSource} puts in a checkpoint that it takes in the middle of a file. */
    private static void checkpoint(BulkFormat<RowData, FileSourceSplit> format, Path file, Path to)
            throws IOException {
        FileSourceSplitState<FileSourceSplit> state = new FileSourceSplitState<>(whole(file));
        try (BulkFormat.Reader<RowData> reader = open(format, file)) {
            BulkFormat.RecordIterator<RowData> batch = reader.readBatch();
            for (int i = 0; i < CHECKPOINTED_ROWS; i++) {
                RecordAndPosition<RowData> row = batch.next();
                state.setPosition(row.getOffset(), row.getRecordSkipCount());
            }
        }
        Files.write(
                to,
                SimpleVersionedSerialization.writeVersionAndSerialize(
                        FileSourceSplitSerializer.INSTANCE, state.toFileSourceSplit()));
    }

    private static BulkFormat.Reader<RowData> restore(
            BulkFormat<RowData, FileSourceSplit> format, Path checkpoint) throws IOException {
        return format.restoreReader(
                new Configuration(),
                SimpleVersionedSerialization.readVersionAndDeSerialize(
                        FileSourceSplitSerializer.INSTANCE, Files.readAllBytes(checkpoint)));
    }

    private static BulkFormat.Reader<RowData> open(
            BulkFormat<RowData, FileSourceSplit> format, Path file) throws IOException {
        return format.createReader(new Configuration(), whole(file));
    }

    private static FileSourceSplit whole(Path file) throws IOException {
        long size = Files.size(file);
        return new FileSourceSplit(
                "1", new org.apache.flink.core.fs.Path(file.toString()), 0, size, 0, size);
    }

    private static List<RowData> rows(BulkFormat.Reader<RowData> reader) throws IOException {
        List<RowData> rows = new ArrayList<>();
        Utils.forEachRemaining(reader, rows::add);
        return rows;
    }

    private static List<String> texts(BulkFormat.Reader<RowData> reader) throws IOException {
        VariantToJson text = new VariantToJson();
        return rows(reader).stream()
                .map(row -> text.toString(FlinkVariants.unwrap(row.getVariant(0)).root()))
                .toList();
    }
}
