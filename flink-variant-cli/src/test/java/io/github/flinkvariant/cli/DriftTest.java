package io.github.flinkvariant.cli;

import static io.github.flinkvariant.cli.Outcome.run;
import static io.github.flinkvariant.cli.Outcome.runWithInput;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.testing.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftTest {
    @TempDir Path lake;

    @Test
    void eachChangeIsShownOnceInItsPeriodAndOnlyOneInTheLastSetsTheStatus() throws IOException {
        parquet("hour=8", rows(20, "{'id':#,'old':{'a':1},'price':#,'tags':['x']}"));
        parquet(
                "hour=9",
                rows(20, "{'id':#,'old':{'a':1},'price':#.5,'tags':['x'],'new':{'b':true}}"));
        parquet("hour=10", rows(20, "{'id':'#','price':#.5,'tags':[1,'x'],'new':{'b':null}}"));

        Outcome drifted = run("inspect", lake, "--by", "hour");

        assertThat(drifted.status()).isEqualTo(4);
        assertThat(changes(drifted))
                .containsExactly(
                        "9 v:$.new appeared OBJECT",
                        "9 v:$.price changed type BIGINT -> DECIMAL",
                        "10 v:$.id changed type BIGINT -> STRING",
                        "10 v:$.new.b changed type BOOLEAN -> NULL",
                        "10 v:$.old vanished OBJECT",
                        "10 v:$.tags[*] changed type STRING -> BIGINT or STRING");

        parquet("hour=11", rows(20, "{'id':'#','price':#.5,'tags':[1,'x'],'new':{'b':null}}"));
        assertThat(run("inspect", lake, "--by", "hour").succeeded())
                .endsWith("6 changes in 4 periods, from 8 to 11. The last has 0 changes.\n");
        assertThat(run("inspect", lake, "--by", "hour", "--last", "2").succeeded())
                .startsWith("0 changes in 2 periods");
        assertThat(changes(run("inspect", lake, "--by", "hour", "--path", "$.new", "--depth", "0")))
                .containsExactly("9 v:$.new appeared OBJECT");
        assertThat(run("inspect", lake, "--by", "hour", "--json", "--path", "$.old").succeeded())
                .contains(
                        "{\"after\":null,\"before\":\"OBJECT\",\"change\":\"vanished\",\"column\":\"v\",\"path\":\"$.old\",\"period\":\"10\"}",
                        "{\"name\":\"8\",\"rows\":20}");
    }

    @Test
    void oneOddValueAmongManyIsFoundAndARarePathMayMissAPeriod() throws IOException {
        List<String> first = rows(30_000, "{'n':#}");
        first.set(7, "{\"n\":1,\"rare\":1}");
        List<String> second = rows(30_000, "{'n':#}");
        second.set(12_345, "{\"n\":\"N/A\"}");
        parquet("dt=a", first);
        parquet("dt=b", second);

        assertThat(changes(run("inspect", lake, "--by", "dt")))
                .containsExactly("b v:$.n changed type BIGINT -> BIGINT or STRING");
    }

    @Test
    void aMapsKeysAreNoChangesButItsValuesTypesAre() throws IOException {
        parquet("dt=a", rows(300, "{'m':{'a#':{'n':1}}}"));
        parquet("dt=b", rows(300, "{'m':{'b#':{'n':'x'}}}"));

        assertThat(changes(run("inspect", lake, "--by", "dt")))
                .containsExactly("b v:$.m.*.n changed type BIGINT -> STRING");
    }

    @Test
    void otherKeysAreMergedAndNullPartitionsLeftOut() throws IOException {
        parquet("region=eu/dt=a", rows(3, "{'eu':1}"));
        parquet("region=us/dt=a", rows(3, "{'us':1}"));
        parquet("region=us/dt=b", rows(3, "{'us':1,'\\u001b':1}"));
        parquet("region=us/dt=__HIVE_DEFAULT_PARTITION__", rows(3, "{'odd':1}"));

        Outcome outcome = run("inspect", lake, "--by", "dt");

        assertThat(changes(outcome)).containsExactly("b v:$['\\u001b'] appeared BIGINT");
        assertThat(outcome.err()).contains("Left out 1 file without a value for dt.");
        run("inspect", lake, "--by", "day")
                .failedWith("--by takes region, dt, file-day, file-hour.");
        run("inspect", lake, "--by", "dt", "--path", "$.ue")
                .failedWith("No VARIANT has the path $.ue");
    }

    @Test
    void textFilesAreComparedByTheirTimes() throws IOException {
        for (int day = 1; day <= 2; day++) {
            Path file = Files.writeString(lake.resolve(9 - day + ".csv"), "id,c" + day + "\n1,x\n");
            Files.setLastModifiedTime(
                    file, FileTime.from(Instant.parse("2026-03-0" + day + "T23:30:00Z")));
        }

        assertThat(
                        changes(
                                run(
                                        "inspect",
                                        lake,
                                        "--by",
                                        "file-day",
                                        "-otable.local-time-zone=Europe/Berlin")))
                .containsExactly(
                        "2026-03-03 v:$.c1 vanished STRING", "2026-03-03 v:$.c2 appeared STRING");
    }

    @Test
    void aTableIsComparedBySnapshotOrPartitionAndACompactionIsNoPeriod() {
        for (String record :
                List.of("{\"d\":\"b\",\"x\":1}", "{\"d\":\"b\",\"x\":1}", "{\"d\":\"a\"}")) {
            runWithInput(
                            record,
                            "ingest",
                            "-",
                            "db.t",
                            "--warehouse",
                            lake,
                            "--append",
                            "--partition-by",
                            "d=VARIANT_GET(v, '$.d', 'STRING')")
                    .succeeded();
        }
        run("sql", "--warehouse", lake, "-e", "ALTER TABLE db.t RENAME v TO w").succeeded();
        assertThat(run("compact", "db.t", "--warehouse", lake).succeeded()).startsWith("Merged");

        Outcome bySnapshot = run("inspect", "db.t", "--warehouse", lake, "--by", "snapshot");

        assertThat(changes(bySnapshot))
                .singleElement()
                .asString()
                .endsWith("w:$.x vanished BIGINT");
        assertThat(bySnapshot.out()).contains("1 change in 3 periods");
        assertThat(changes(run("inspect", "db.t", "--warehouse", lake, "--by", "d")))
                .containsExactly("b w:$.x appeared BIGINT");
    }

    private void parquet(String partition, List<String> records) throws IOException {
        Lakes.write(lake.resolve(partition).resolve("a.parquet"), records);
    }

    /** Records with their number in place of each {@code #}. */
    private static List<String> rows(int count, String template) {
        return IntStream.range(0, count)
                .mapToObj(row -> template.replace('\'', '"').replace("#", "" + row))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<String> changes(Outcome outcome) {
        assertThat(outcome.status()).as(outcome.err()).isIn(0, 4);
        return outcome.out()
                .lines()
                .skip(2)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }
}
