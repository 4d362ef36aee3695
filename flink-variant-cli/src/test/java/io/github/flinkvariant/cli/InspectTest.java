package io.github.flinkvariant.cli;

import static io.github.flinkvariant.cli.Outcome.run;
import static io.github.flinkvariant.testing.Lakes.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.json.VariantToJson;
import io.github.flinkvariant.path.VariantPath;
import io.github.flinkvariant.testing.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
    @TempDir Path lake;

    @Test
    void theReportShowsPresenceFallbackAndDisagreement() throws IOException {
        writeTwoFiles();

        assertThat(
                        run("inspect", lake)
                                .succeeded()
                                .replaceAll("[\\d.]+ K?B", "SIZE")
                                .replaceAll(" +", " "))
                .contains(
                        "8 rows in 2 files, SIZE",
                        "File sizes: smallest SIZE, median SIZE, largest SIZE",
                        "├─ n BIGINT ██████████ 100% 25% SIZE",
                        "└─ o OBJECT █████░░░░░ 50% all",
                        " └─ x BOOLEAN █████░░░░░ 50% all",
                        "Common, but not shredded:\n v:$.o: OBJECT in 50% of the rows",
                        "Files disagree:",
                        "v:$.n: BIGINT in 1 file, not shredded in 1 file",
                        "extra: INT in 1 file, missing in 1 file");
    }

    @Test
    void jsonHasTheSameFacts() throws IOException {
        writeTwoFiles();

        VariantValue report =
                new JsonToVariant().parse(run("inspect", lake, "--json").succeeded()).root();

        assertThat(
                        Stream.of(
                                        "rows",
                                        "columns[0].paths[1].path",
                                        "columns[0].paths[1].inValue",
                                        "columns[0].paths[1].filesByType",
                                        "columns[0].paths[2].present")
                                .map(path -> VariantPath.parse("$." + path).find(report))
                                .map(new VariantToJson()::toString))
                .containsExactly("8", "\"$.n\"", "0.25", "{\"BIGINT\":1}", "0.5");
    }

    @Test
    void oddKeysStayTextInTheTerminalAndTheDdlReadsThemBack() throws IOException {
        write(
                lake.resolve("p=1/a"),
                List.of(
                        "{\"\":1,\"a'`b\\\\\":2.5,\"\\u001b[2J\\n\":true,\"p\":4,\"v\":\"五\",\"x\":{\"y\":6},\"x.y\":7}"));

        assertThat(run("inspect", lake).succeeded()).contains("\\u001b[2J").doesNotContain("\033");
        String ddl = run("inspect", lake, "--ddl").succeeded();
        assertThat(ddl).doesNotContain("\033");

        String row =
                run("sql", "--json", "-e", ddl + "SELECT * FROM `" + lake.getFileName() + "`")
                        .succeeded();
        assertThat(row)
                .contains(
                        "\"p\":\"1\"",
                        "\"value\":1",
                        "\"a_b_\":2.5",
                        "\"_2J_\":true",
                        "\"p_2\":4",
                        "\"v_2\":\"五\"",
                        "\"x_y\":6",
                        "\"x_y_2\":7");
    }

    @Test
    void inTheDdlATopLevelFieldKeepsItsName() throws IOException {
        write(lake.resolve("a"), List.of("{\"a\":{\"b\":1},\"a_b\":2}"));

        assertThat(run("inspect", lake, "--ddl").succeeded())
                .contains(
                        "`a_b` AS TRY_VARIANT_GET_EXACT(`v`, '$.a_b',",
                        "`a_b_2` AS TRY_VARIANT_GET_EXACT(`v`, '$.a.b',");
    }

    @Test
    void theDdlsColumnsDoNotCutALaterValue() throws IOException {
        write(lake.resolve("a"), List.of("{\"n\":1}"));
        String ddl = run("inspect", lake, "--ddl").succeeded();
        write(lake.resolve("b"), List.of("{\"n\":19.99}"));

        String query = "SELECT n FROM `" + lake.getFileName() + "`";
        assertThat(run("sql", "--json", "-e", ddl + query).succeeded().lines())
                .containsExactlyInAnyOrder("{\"n\":1}", "{\"n\":null}");
    }

    @Test
    void theDdlsTypesHoldValuesOutsideTheSample() throws IOException {
        List<String> values = new ArrayList<>(Collections.nCopies(64_000, "{\"n\":1,\"ok\":true}"));
        values.set(1, "{\"n\":19.99,\"ok\":\"maybe\"}");
        write(lake.resolve("a"), values);

        assertThat(run("inspect", lake, "--ddl").succeeded())
                .contains("'$.n', 'DECIMAL(38, 2)'", "'$.ok', 'STRING'");
    }

    @Test
    void aVariantInsideARowAnArrayOrAMapHasATreeOfItsOwn() throws IOException {
        write(
                lake.resolve("a"),
                "ROW<r ROW<n INT, x VARIANT, l ARRAY<VARIANT>>, m MAP<STRING, ROW<y VARIANT>>>",
                Map.of(),
                List.of(
                        "{\"r\":{\"x\":{\"a\":1},\"l\":[{\"b\":true},{\"b\":false}]},\"m\":{\"k\":{\"y\":{\"c\":\"s\"}}}}",
                        "{\"r\":{\"x\":{\"a\":2},\"l\":[]},\"m\":{\"k\":null}}",
                        "{}",
                        "{}"));

        assertThat(
                        run("inspect", lake)
                                .succeeded()
                                .replaceAll("[█░]| [\\d.]+ K?B", "")
                                .replaceAll(" +", " "))
                .containsSubsequence(
                        "r.x VARIANT 50%", "└─ a BIGINT 50%",
                        "r.l[*] VARIANT 25%", "└─ b BOOLEAN 25%",
                        "m[value].y VARIANT 25%", "└─ c STRING 25%");
        assertThat(run("inspect", lake, "--ddl").succeeded()).doesNotContain("VARIANT_GET");
    }

    @Test
    void anotherWritersFileIsShown() {
        Path file =
                SharedFiles.get("conformance/parquet-testing/shredded_variant/case-134.parquet");

        assertThat(run("inspect", file).succeeded())
                .containsPattern("id +INT")
                .containsPattern("var +VARIANT")
                .contains("├─ ");
    }

    @Test
    void anUnreadableFileIsNamedAndTheRestShown() throws IOException {
        writeTwoFiles();
        Path notes = Files.writeString(lake.resolve("notes.txt"), "This is no Parquet file.");

        Outcome outcome = run("inspect", lake);

        outcome.failedWith("notes.txt", "not a Parquet file");
        assertThat(outcome.out()).contains("8 rows in 2 files");
        run("inspect", notes).failedWith("not a Parquet file");
    }

    @Test
    void pathAndDepthTrimTheTree() throws IOException {
        write(lake.resolve("a"), List.of("{\"top\":1,\"list\":[{\"inner\":{\"deep\":1}}]}"));

        assertThat(run("inspect", lake, "--depth", "1").succeeded())
                .contains("top", "list")
                .doesNotContain("[*]");
        assertThat(run("inspect", lake, "--path", "$.list[0]", "--depth", "1").succeeded())
                .contains("└─ list", "inner")
                .doesNotContain("top", "deep");
        run("inspect", lake, "--path", "$.lust").failedWith("$.lust is neither shredded nor");
        run("inspect", lake, "--path", "$..deep").failedWith("only keys and [*]");
        run("inspect", lake, "--path", "$.[").failedWith("--path");
    }

    @Test
    void textIsShownAsItWouldBeShredded() throws IOException {
        Path json =
                Files.writeString(
                        lake.resolve("in.jsonl"), "\uFEFF" + "{\"n\":1}\r\n\r\n".repeat(50));
        Path csv = Files.writeString(lake.resolve("in.txt"), "n;s\n" + "1;x\n".repeat(50));
        Path xml =
                Files.writeString(
                        lake.resolve("in.xml"), "<a>" + "<r><n>1</n></r>".repeat(50) + "</a>");

        for (Outcome outcome :
                List.of(
                        run("inspect", json),
                        run("inspect", csv, "--format", "csv"),
                        run("inspect", xml, "-ovariant-xml.row-tag=r"))) {
            assertThat(outcome.succeeded())
                    .contains("50 rows")
                    .containsPattern("─ n +\\w*INT +█+ 100% +0%");
            assertThat(outcome.err()).contains("how the records would be shredded");
        }
        assertThat(run("inspect", json, "-ovariant-parquet.shredding.infer=false").succeeded())
                .contains("Common, but not shredded");
        String ddl = run("inspect", json, "--ddl").succeeded();
        assertThat(run("sql", "--json", "-e", ddl + "SELECT SUM(n) AS n FROM `in`").succeeded())
                .isEqualTo("{\"n\":50}\n");
        run("inspect", Files.writeString(lake.resolve("bad.json"), "{}\n{tru}"))
                .failedWith("bad.json", "line 2");
    }

    private void writeTwoFiles() throws IOException {
        write(
                lake.resolve("a"),
                "ROW<v VARIANT>",
                Map.of("fields.v.shredding-schema", "ROW<n BIGINT>"),
                Stream.of("1", "2", "3", "\"x\"").map(n -> "{\"v\":{\"n\":" + n + "}}").toList());
        write(
                lake.resolve("b"),
                "ROW<v VARIANT, extra INT>",
                Map.of("shredding.infer", "false"),
                Collections.nCopies(4, "{\"v\":{\"n\":1,\"o\":{\"x\":true}}}"));
    }
}
