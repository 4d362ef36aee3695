package io.github.flinkvariant.internal.planner;

import static io.github.flinkvariant.internal.parquet.skip.TableFiles.JSON_COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.parquet.skip.TableFiles;
import io.github.flinkvariant.testing.LoopbackCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a batch scan takes over of paths that may match many values, and of VARIANT_TO_JSON. */
class SearchedPathsTest {
    private static final String TAG = "'$.tags[?@.key == \"db\"].value'";

    @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

    @TempDir static Path lake;

    private final Session session = Session.open("batch").table("lake", JSON_COLUMNS, lake);

    @BeforeAll
    static void write() throws IOException {
        TableFiles.write(
                lake.resolve("file"),
                JSON_COLUMNS,
                Map.of(),
                TableFiles.jsonRows(
                        300,
                        id ->
                                "{\"tags\":[{\"key\":\"host\",\"value\":\"h\"},{\"key\":\"%s\",\"value\":\"v%d\"}]}"
                                        .formatted(id % 3 == 0 ? "db" : "queue", id % 2)));
    }

    @Test
    void anAttributeIsLookedUpAndGroupedInTheScan() throws Exception {
        String query =
                "SELECT VARIANT_GET(v, %s, 'STRING'), COUNT(*) FROM lake GROUP BY VARIANT_GET(v, %1$s, 'STRING')"
                        .formatted(TAG);

        assertThat(session.scans(query)).singleElement().asString().contains("[\"ROWS\"]");
        assertThat(session.rows(query)).containsExactly("null 200", "v0 50", "v1 50");
    }

    @Test
    void aFilterThroughAnArrayIsDecidedInTheScanOnlyInBatchMode() throws Exception {
        String query =
                "SELECT COUNT(*) FROM lake WHERE VARIANT_EXISTS(v, %s) AND TRY_VARIANT_GET(v, %1$s, 'STRING') = 'v1'"
                        .formatted(TAG);

        assertThat(session.scans(query).get(0)).contains("read-columns={\"c$0\":[\"ROWS\"]}");
        assertThat(session.rows(query)).containsExactly("50");
        assertThat(Session.open("streaming").table("lake", JSON_COLUMNS, lake).filters(query))
                .containsExactly("none");
    }

    @Test
    void noFilterHidesThatAPathHasSeveralMatches() {
        assertThatThrownBy(
                        () ->
                                session.rows(
                                        "SELECT COUNT(*) FROM lake WHERE VARIANT_GET(v, '$.tags[*].key', 'STRING') = 'db'"))
                .rootCause()
                .hasMessageStartingWith(
                        "Cannot convert several matches at '$.tags[*].key' to STRING");
    }

    @Test
    void theRootInAFilterIsTheArgumentOfItsCall() throws Exception {
        assertThat(
                        session.rows(
                                "SELECT DISTINCT VARIANT_GET(VARIANT_GET(v, '$.tags'), '$[?@.key == $[0].key].value', 'STRING') FROM lake"))
                .containsExactly("h");
    }

    @Test
    void theScanPrintsJson() throws Exception {
        String query =
                "SELECT VARIANT_TO_JSON(v), VARIANT_TO_JSON(VARIANT_GET(v, '$.tags[0].key')) FROM lake WHERE id = 3";

        assertThat(session.scans(query).get(0)).contains("\"JSON\"").contains("fields=[c$0, c$1]");
        assertThat(session.rows(query))
                .containsExactly(
                        "{\"tags\":[{\"key\":\"host\",\"value\":\"h\"},{\"key\":\"db\",\"value\":\"v1\"}]} \"host\"");
    }
}
