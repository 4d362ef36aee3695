package io.github.flinkvariant.e2e.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest result for each cell, kept in a file so that suites can be run one at a time. */
public final class Results {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path file;
    private final Map<Cell, Result> latest = new LinkedHashMap<>();

    public Results(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            for (Result result : JSON.readValue(file.toFile(), Result[].class)) {
                latest.put(result.cell(), result);
            }
        }
    }

    public void add(Result result) throws IOException {
        latest.put(result.cell(), result);
        JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), latest.values());
    }

    /** A table's results by row, in the order of their first measurement. */
    Map<String, List<Result>> rows(Table table) {
        return latest.values().stream()
                .filter(result -> result.cell().table() == table)
                .collect(groupingBy(result -> result.cell().row(), LinkedHashMap::new, toList()));
    }
}
