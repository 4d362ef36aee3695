package io.github.flinkvariant.internal.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.iceberg.DataFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RestoredShreddingTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = Lake.cluster();

    private static final String SHREDDED_KEY = "only_before_the_restart";

    @TempDir Path warehouse;
    @TempDir Path savepoints;

    @Test
    void filesAfterARestartHaveTheColumnsOfThoseBefore() throws Exception {
        Lake lake =
                new Lake(
                                warehouse,
                                Map.of(
                                        "execution.runtime-mode",
                                        "streaming",
                                        "execution.checkpointing.interval",
                                        "200ms"))
                        .run(
                                "CREATE TEMPORARY TABLE numbers (id INT) WITH ('connector' = 'datagen', 'rows-per-second' = '50')",
                                "CREATE TABLE t (v VARIANT)");
        String savepoint = insertForAWhile(lake, "\"" + SHREDDED_KEY + "\":1,");
        lake.tables.getConfig().set("execution.state-recovery.path", savepoint);
        insertForAWhile(lake, "");

        for (DataFile file : lake.files("t")) {
            // Where no row has the key, only the footer's schema can name it.
            Path local = Path.of(URI.create(file.location()).getPath());
            assertThat(Files.readString(local, ISO_8859_1).contains(SHREDDED_KEY))
                    .as(file.location())
                    .isTrue();
        }
    }

    /** Returns a savepoint, once the job has added a file. */
    private String insertForAWhile(Lake lake, String firstField) throws Exception {
        int before = lake.files("t").size();
        String insert =
                "INSERT INTO t SELECT JSON_TO_VARIANT('{%s\"id\":' || CAST(id AS STRING) || '}') FROM numbers";
        JobClient job =
                lake.tables.executeSql(insert.formatted(firstField)).getJobClient().orElseThrow();
        while (lake.files("t").size() == before) {
            assertThat(job.getJobExecutionResult().getNow(null)).isNull();
            Thread.sleep(100);
        }
        return job.stopWithSavepoint(
                        false, savepoints.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();
    }
}
