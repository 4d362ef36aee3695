package io.github.flinkvariant.internal.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.shaded.org.apache.avro.file.DataFileStream;
import org.apache.iceberg.shaded.org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the manual's recipe, and then searches every file of the warehouse. */
class ErasureTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    /** It sorts last, so it is a bound, and is short enough not to be truncated. */
    private static final String USER = "zoe@example.org";

    @TempDir Path warehouse;

    @ParameterizedTest
    @ValueSource(strings = {"", ", PRIMARY KEY (name) NOT ENFORCED"})
    void noFileHoldsATraceOfTheUser(String key) throws IOException {
        Lake lake =
                new Lake(warehouse)
                        .run("CREATE TABLE events (name STRING NOT NULL, v VARIANT" + key + ")");
        insert(lake, "ann", USER);
        insert(lake, "bob", USER);
        lake.run("CALL lake.sys.compact('db.events')");
        insert(lake, USER);
        insert(lake, "cy", USER);
        assertThat(traces())
                .anyMatch(file -> file.endsWith(".parquet"))
                .anyMatch(file -> file.endsWith(".avro"));

        for (String statement :
                Manual.read("docs/recipes.md").section("Erasing a user").sqlStatements()) {
            lake.run(statement.replace("zoe", USER));
        }

        assertThat(traces()).isEmpty();
        assertThat(lake.rows("SELECT VARIANT_GET(v, '$.user.name', 'STRING') FROM events"))
                .containsExactly("ann", "bob", "cy");
    }

    private static void insert(Lake lake, String... names) {
        lake.run(
                Stream.of(names)
                        .map(
                                name ->
                                        "('%1$s', '{\"user\":{\"name\":\"%1$s\"},\"seen\":{\"%1$s\":1}}')"
                                                .formatted(name))
                        .collect(
                                Collectors.joining(
                                        ", ",
                                        "INSERT INTO events SELECT name, JSON_TO_VARIANT(text) FROM (VALUES ",
                                        ") AS t (name, text)")));
    }

    private List<String> traces() throws IOException {
        List<String> found = new ArrayList<>();
        for (Path file : Compactions.filesIn(warehouse)) {
            String name = file.toString();
            String decoded =
                    name.endsWith(".avro")
                            ? blocks(file)
                            : name.endsWith(".parquet") ? rows(file) : "";
            if ((name + Files.readString(file, ISO_8859_1) + decoded).contains(USER)) {
                found.add(name);
            }
        }
        return found;
    }

    /** A manifest's bytes after decompression, with the entries of removed files. */
    private static String blocks(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        try (DataFileStream<Object> avro =
                new DataFileStream<>(Files.newInputStream(file), new GenericDatumReader<>())) {
            while (avro.hasNext()) {
                text.append(ISO_8859_1.decode(avro.nextBlock()));
            }
        }
        return text.toString();
    }

    /** Every stored row, whether or not the table counts it as deleted. */
    private static String rows(Path path) throws IOException {
        ParquetFile file =
                ParquetFile.open(
                        FlinkInputFile.of(new org.apache.flink.core.fs.Path(path.toUri())));
        RowType type = FileTypes.of(file);
        RowDataSerializer serializer = new RowDataSerializer(type);
        DataOutputSerializer bytes = new DataOutputSerializer(1024);
        try (ParquetRowReader rows =
                new ParquetRowReader(file, ReadPlan.of(type), FileSplit.WHOLE)) {
            for (RowData row = rows.read(); row != null; row = rows.read()) {
                serializer.serialize(row, bytes);
            }
        }
        return new String(bytes.getCopyOfBuffer(), ISO_8859_1);
    }
}
