package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.inspect.ColumnSurvey.Entry;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.json.VariantToJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A survey for scripts, as one line of JSON. */
final class JsonReport {
    private static final MathContext SHARE_DIGITS = new MathContext(4);

    private final VariantBuilder json = new VariantBuilder();

    private JsonReport() {}

    static String of(Survey survey, @Nullable Upkeep upkeep) {
        JsonReport report = new JsonReport();
        report.add(survey, upkeep);
        return new VariantToJson().toString(report.json.build().root());
    }

    private void add(Survey survey, @Nullable Upkeep upkeep) {
        json.beginObject();
        put("rows", survey.rows());
        put("files", survey.fileSizes().size());
        put("bytes", survey.bytes());
        put("smallestFile", survey.smallestFile());
        put("medianFile", survey.medianFile());
        put("largestFile", survey.largestFile());
        if (upkeep != null) {
            upkeep.counts().forEach(this::put);
        }
        json.key("columns");
        json.beginArray();
        survey.columns().forEach(this::add);
        json.end();
        json.end();
    }

    private void add(ColumnSurvey column) {
        json.beginObject();
        put("name", column.name());
        put("filesByType", column.filesByType());
        put("bytes", column.bytes());
        put("sampledRows", column.sampledRows());
        json.key("paths");
        json.beginArray();
        column.entries().forEach(this::add);
        json.end();
        json.end();
    }

    private void add(Entry entry) {
        json.beginObject();
        put("path", entry.path().toString());
        put("type", entry.node().type());
        putShare("present", entry.presence());
        put("filesByType", entry.node().filesByType());
        entry.node().fallbackShare().ifPresent(share -> putShare("inValue", share));
        put("bytes", entry.node().bytes());
        json.end();
    }

    private void put(String key, long value) {
        json.key(key);
        json.appendLong(value);
    }

    private void put(String key, String value) {
        json.key(key);
        json.appendString(value);
    }

    private void put(String key, Map<String, Integer> counts) {
        json.key(key);
        json.beginObject();
        counts.forEach(this::put);
        json.end();
    }

    private void putShare(String key, double share) {
        json.key(key);
        json.appendDecimal(BigDecimal.valueOf(share).round(SHARE_DIGITS));
    }
}
