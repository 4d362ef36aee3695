package io.github.flinkvariant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergTest {
    private static final String RECORDS = "{\"id\":1,\"type\":\"a\"}\n{\"id\":2,\"type\":\"b\"}\n";

    @TempDir Path directory;

    @Test
    void eachIngestIsOneCommitThatSqlAndInspectRead() throws IOException {
        Path warehouse = directory.resolve("it's a warehouse");
        Path input = Files.createDirectory(directory.resolve("in"));
        Files.writeString(input.resolve("a.jsonl"), RECORDS);
        Files.writeString(input.resolve("b.jsonl"), RECORDS);
        Path yaml =
                Files.writeString(
                        directory.resolve("catalog.yaml"),
                        "\uFEFFwarehouse: " + warehouse + "\r\n");

        assertThat(
                        Outcome.run(
                                        "ingest",
                                        input,
                                        "db.events",
                                        "--warehouse",
                                        warehouse,
                                        "-o",
                                        "execution.checkpointing.interval=10ms")
                                .succeeded())
                .startsWith("Wrote 4 rows to db.events: ");
        Outcome.run("ingest", input, "db.events", "--warehouse", warehouse)
                .failedWith("already holds data", "--append");
        Outcome.runWithInput(
                        RECORDS + "{oops\n",
                        "ingest",
                        "-",
                        "db.events",
                        "--catalog",
                        yaml,
                        "--append")
                .failedWith("line 3");
        Path bad = directory.resolve("bad.jsonl");
        assertThat(
                        Outcome.runWithInput(
                                        RECORDS + "{oops\n",
                                        "ingest",
                                        "-",
                                        "db.events",
                                        "--catalog",
                                        yaml,
                                        "--append",
                                        "--bad-records",
                                        bad)
                                .succeeded())
                .contains("Wrote 2 rows", "Kept 1 bad record");

        assertThat(bad).hasContent("{oops");
        assertThat(
                        Outcome.run(
                                        "sql",
                                        "--warehouse",
                                        warehouse,
                                        "--table",
                                        "files=" + input,
                                        "--json",
                                        "-e",
                                        "SELECT SUM(VARIANT_GET(v, '$.id', 'INT')) AS n FROM db.events; SELECT COUNT(*) AS commits FROM db.`events$snapshots`; SELECT COUNT(*) AS n FROM files")
                                .succeeded())
                .isEqualTo("{\"n\":9}\n{\"commits\":2}\n{\"n\":4}\n");
        assertThat(Outcome.run("inspect", "db.events", "--catalog", yaml).succeeded())
                .contains("6 rows", "type");
    }

    @Test
    void partitionsBecomeColumnsOfTheTable() {
        String by = "kind=VARIANT_GET(v, '$.type', 'STRING')";
        assertThat(
                        Outcome.runWithInput(
                                        RECORDS,
                                        "ingest",
                                        "-",
                                        "db.t",
                                        "--warehouse",
                                        directory,
                                        "--partition-by",
                                        by)
                                .succeeded())
                .startsWith("Wrote 2 rows to db.t: 2 files");

        assertThat(directory.resolve("db/t/data/kind=b")).isNotEmptyDirectory();
        Outcome.runWithInput(RECORDS, "ingest", "-", "db.t", "--warehouse", directory, "--append")
                .failedWith("has the columns v, kind");
        Outcome.run(
                        "sql",
                        "--warehouse",
                        directory,
                        "-e",
                        "CREATE TABLE db.n (v VARIANT, kind INT)")
                .succeeded();
        Outcome.runWithInput(
                        RECORDS,
                        "ingest",
                        "-",
                        "db.n",
                        "--warehouse",
                        directory,
                        "--partition-by",
                        by)
                .failedWith("kind int", "kind string");
    }

    @Test
    void aPartitionedLakeKeepsItsPartitionsAndItsOtherColumns() {
        Path lake = directory.resolve("lake");
        Path warehouse = directory.resolve("wh");
        Outcome.run(
                        "sql",
                        "-e",
"""
CREATE TABLE lake (n TINYINT, payload STRING, p STRING) PARTITIONED BY (p) WITH ('connector' = 'variant-files', 'path' = '%s');
INSERT INTO lake VALUES (CAST(1 AS TINYINT), '{"a": 7}', 'x/y'), (CAST(2 AS TINYINT), '{"a": 8}', CAST(NULL AS STRING))"""
                                .formatted(lake))
                .succeeded();

        assertThat(
                        Outcome.run(
                                        "ingest",
                                        lake,
                                        "db.t",
                                        "--warehouse",
                                        warehouse,
                                        "--json-column",
                                        "payload")
                                .succeeded())
                .startsWith("Wrote 2 rows to db.t: 2 files");

        assertThat(warehouse.resolve("db/t/data/p=null")).isNotEmptyDirectory();
        assertThat(
                        Outcome.run(
                                        "sql",
                                        "--warehouse",
                                        warehouse,
                                        "--json",
                                        "-e",
                                        "SELECT * FROM db.t ORDER BY n")
                                .succeeded())
                .isEqualTo(
                        "{\"v\":{\"a\":7},\"n\":1,\"p\":\"x/y\"}\n{\"v\":{\"a\":8},\"n\":2,\"p\":null}\n");
    }

    @Test
    void noRowIsCommittedUnlessTheBadRecordsAreKept() throws IOException {
        Path file = Files.createFile(directory.resolve("not-a-directory"));

        Outcome.runWithInput(
                        RECORDS + "{oops\n",
                        "ingest",
                        "-",
                        "db.t",
                        "--warehouse",
                        directory,
                        "--bad-records",
                        file.resolve("bad.jsonl"))
                .failedWith("not-a-directory");
        assertThat(directory.resolve("db/t/data")).isDirectoryNotContaining("glob:**.parquet");

        assertThat(
                        Outcome.runWithInput(
                                        RECORDS, "ingest", "-", "db.t", "--warehouse", directory)
                                .succeeded())
                .startsWith("Wrote 2 rows");
    }

    @Test
    void sqlUpdatesAndDeletesRows() {
        Outcome.runWithInput(RECORDS, "ingest", "-", "db.t", "--warehouse", directory).succeeded();

        String script =
                """
                UPDATE db.t SET v = VARIANT_SET(v, '$.type', 'c') WHERE VARIANT_GET(v, '$.id', 'INT') = 2;
                DELETE FROM db.t WHERE VARIANT_GET(v, '$.type', 'STRING') <> 'c';
                SELECT v FROM db.t""";
        assertThat(Outcome.run("sql", "--warehouse", directory, "--json", "-e", script).succeeded())
                .isEqualTo("{\"v\":{\"id\":2,\"type\":\"c\"}}\n");
    }

    @Test
    void compactClearsTheSmallFilesAndDeletesThatInspectShows() {
        for (int i = 0; i < 2; i++) {
            Outcome.runWithInput(
                            RECORDS, "ingest", "-", "db.t", "--warehouse", directory, "--append")
                    .succeeded();
        }
        Outcome.run(
                        "sql",
                        "--warehouse",
                        directory,
                        "-e",
                        "DELETE FROM db.t WHERE VARIANT_GET(v, '$.id', 'INT') = 1")
                .succeeded();
        assertThat(Outcome.run("inspect", "db.t", "--warehouse", directory).succeeded())
                .contains("Small files: 2 under ", "Deletes: 2 positions and 0 keys, for 2 files");

        assertThat(
                        Outcome.run(
                                        "compact",
                                        "db.t",
                                        "--warehouse",
                                        directory,
                                        "--sort-by",
                                        "$.id",
                                        "--expire",
                                        "0")
                                .succeeded())
                .containsSubsequence(
                        "Merged 2 files",
                        "into 1 file",
                        "Dropped 2 delete files",
                        "Expired 4 snapshots");
        assertThat(Outcome.run("inspect", "db.t", "--warehouse", directory, "--json").succeeded())
                .contains("\"rows\":2", "\"smallFiles\":1", "\"deleteFiles\":0");
        assertThat(Outcome.run("compact", "db.t", "--warehouse", directory).succeeded())
                .isEqualTo("No files to merge.\n");
        Outcome.run("compact", "db.t", "--warehouse", directory, "--expire", "7")
                .failedWith("needs a unit");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        Path yaml =
                Files.writeString(directory.resolve("c.yaml"), "uri: x\ntoken: [secret\nmore: y\n");

        Outcome.run("inspect", "events", "--warehouse", directory).failedWith("DATABASE.TABLE");
        Outcome.run("inspect", "db.none", "--warehouse", directory)
                .failedWith("no table 'db.none'");
        Outcome.run("inspect", "db.t", "--warehouse", directory.resolve("typo"))
                .failedWith("does not exist");
        Outcome.run("compact", "db.t").failedWith("--warehouse");
        Outcome.run("compact", "db.t", "to", "--warehouse", directory).failedWith("in place");
        Outcome.run("compact", "from", "to", "--expire", "1d").failedWith("is for tables");
        Outcome broken = Outcome.run("inspect", "db.t", "--catalog", yaml);
        broken.failedWith("c.yaml is not YAML", "line 3");
        assertThat(broken.err()).doesNotContain("secret");
    }
}
