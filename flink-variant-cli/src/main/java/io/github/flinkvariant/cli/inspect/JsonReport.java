package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.inspect.ColumnSurvey.Entry;
import org.jspecify.annotations.Nullable;

/** A survey for scripts, as one line of JSON. */
final class JsonReport {
    private final JsonLine json = new JsonLine();

    private JsonReport() {}

    static String of(Survey survey, @Nullable Upkeep upkeep) {
        JsonReport report = new JsonReport();
        report.add(survey, upkeep);
        return report.json.finish();
    }

    private void add(Survey survey, @Nullable Upkeep upkeep) {
        json.put("rows", survey.rows());
        json.put("files", survey.fileSizes().size());
        json.put("bytes", survey.bytes());
        json.put("smallestFile", survey.smallestFile());
        json.put("medianFile", survey.medianFile());
        json.put("largestFile", survey.largestFile());
        if (upkeep != null) {
            upkeep.counts().forEach(json::put);
        }
        json.putObjects("columns", survey.columns(), this::add);
    }

    private void add(ColumnSurvey column) {
        json.put("name", column.name());
        json.putCounts("filesByType", column.filesByType());
        json.put("bytes", column.bytes());
        json.put("sampledRows", column.sampledRows());
        json.putObjects("paths", column.entries(), this::add);
    }

    private void add(Entry entry) {
        json.put("path", entry.path().toString());
        json.put("type", entry.node().type());
        json.putShare("present", entry.presence());
        json.putCounts("filesByType", entry.node().filesByType());
        entry.node().fallbackShare().ifPresent(share -> json.putShare("inValue", share));
        json.put("bytes", entry.node().bytes());
    }
}
