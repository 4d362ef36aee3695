package io.github.flinkvariant.internal.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.flinkvariant.testing.LoopbackCluster;
import io.github.flinkvariant.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Provokes each error of the troubleshooting page, so that the page goes when a fault does. */
class TroubleshootingTest {
    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

    private static final String LOAD = "LOAD MODULE variants;";

    /** In the page's order. */
    private static final List<String> SCRIPTS =
            List.of(
                    "SELECT VARIANT_GET(v, '$') FROM t",
                    "LOAD MODULE variant",
                    "SELECT CAST(v AS INT) FROM t",
                    "SELECT v.id FROM t",
                    "DELETE FROM t WHERE v IS NULL",
                    "SELECT v = PARSE_JSON('1') FROM t",
                    "SELECT COUNT(*) FROM t GROUP BY ARRAY[v]",
                    "SELECT v FROM t ORDER BY v",
                    "CREATE TABLE b (v VARIANT) WITH ('connector' = 'variant-files', 'path' = 'DIR/b');COMPILE PLAN 'DIR/plan' FOR INSERT INTO b SELECT v FROM t",
                    LOAD + "SELECT REPEAT(VARIANT_TO_JSON(v), 1000000) FROM t",
                    "CREATE TABLE p (v VARIANT, dt STRING) PARTITIONED BY (dt) WITH ('connector' = 'filesystem', 'path' = 'DIR/t', 'format' = 'variant-json');SELECT * FROM p");

    @Test
    void eachErrorStillHasTheTextThatThePageQuotes(@TempDir Path directory) throws IOException {
        Files.writeString(
                Files.createDirectories(directory.resolve("t/dt=__DEFAULT_PARTITION__"))
                        .resolve("a"),
                "{\"a\":1}");
        List<List<String>> rows = Manual.read("docs/troubleshooting.md").tableRows();

        assertThat(rows).hasSameSizeAs(SCRIPTS);
        for (int i = 0; i < rows.size(); i++) {
            String script =
                    "CREATE TABLE t (v VARIANT) WITH ('connector' = 'variant-files', 'path' = 'DIR/t', 'format' = 'variant-json');"
                            + SCRIPTS.get(i);
            assertThat(catchThrowable(() -> run(script.replace("DIR", directory.toString()))))
                    .as(script)
                    .hasStackTraceContaining(rows.get(i).get(0));
        }
    }

    private static void run(String script) {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        for (String statement : script.split(";")) {
            tables.executeSql(statement).collect().forEachRemaining(row -> {});
        }
    }
}
