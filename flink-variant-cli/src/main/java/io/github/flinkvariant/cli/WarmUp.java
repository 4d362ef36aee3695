package io.github.flinkvariant.cli;

import io.github.flinkvariant.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs the usual commands on a few records. The launcher has Java archive the classes that they
 * load, and starts later runs from that archive.
 */
public final class WarmUp {
    private static final String RECORD =
            """
            {"id": %d, "at": "2026-01-02T03:04:05Z", "kind": "a", "price": 1.5, "tags": ["x"], "user": {"new": true}}""";

    private static final String QUERIES =
            """
            SELECT v FROM %1$s WHERE VARIANT_GET(v, '$.id', 'BIGINT') > 1 LIMIT 3;
            SELECT VARIANT_GET(v, '$.kind', 'STRING') AS kind, COUNT(*) AS n,
              SUM(VARIANT_GET(v, '$.price', 'DECIMAL(9, 2)')),
              COUNT(DISTINCT VARIANT_GET(v, '$.at', 'TIMESTAMP_LTZ(3)'))
            FROM %1$s WHERE VARIANT_GET(v, '$.kind', 'STRING') LIKE 'a%%'
            GROUP BY VARIANT_GET(v, '$.kind', 'STRING') ORDER BY n DESC""";

    private WarmUp() {}

    /** Takes an empty directory to work in. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        List<String> records = IntStream.range(0, 100).mapToObj(RECORD::formatted).toList();
        String input = Files.write(directory.resolve("in.jsonl"), records).toString();
        String lake = directory.resolve("lake").toString();
        String warehouse = "--warehouse=" + directory.resolve("warehouse");

        run("ingest", input, lake);
        run("inspect", lake);
        run("sql", "--table", "t=" + lake, "-e", QUERIES.formatted("t"));
        run("sql", "--table", "t=" + input, "--json", "-e", "SELECT v FROM t");
        run("ingest", input, "db.t", warehouse);
        run("sql", warehouse, "-e", QUERIES.formatted("db.t"));
        System.exit(0);
    }

    private static void run(String... arguments) {
        Console console =
                new Console(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        System.err,
                        false);
        int status = Main.run(console, arguments);
        if (status != 0) {
            System.exit(status);
        }
    }
}
