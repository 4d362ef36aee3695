package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.table.api.ValidationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fields that order an output file. */
public record SortOrder(List<SortField> fields) {
    static final SortOrder NONE = new SortOrder(List.of());

    private static final Logger LOG = LoggerFactory.getLogger(SortOrder.class);

    /** Up to the next semicolon that is not within a path's quoted key. */
    private static final Pattern ITEM = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^;])+");

    /** Parses fields that are separated by semicolons. */
    public static SortOrder parse(String text) {
        return new SortOrder(
                ITEM.matcher(text)
                        .results()
                        .map(item -> item.group().strip())
                        .filter(item -> !item.isEmpty())
                        .map(SortField::parse)
                        .toList());
    }

    public boolean isEmpty() {
        return fields.isEmpty();
    }

    /**
     * Refuses a field that no row of the files has, if they have rows. An input is compacted only
     * once, so its rows would stay unsorted for good.
     */
    public void checkAgainst(List<InputFile> files) {
        List<SortField> unseen = new ArrayList<>(fields);
        Set<String> columns = new LinkedHashSet<>();
        for (int i = 0; i < files.size() && !unseen.isEmpty(); i++) {
            try (ParquetFile parquet = ParquetFile.open(files.get(i))) {
                for (SortField field : List.copyOf(unseen)) {
                    if (field.occursIn(parquet)) {
                        unseen.remove(field);
                    }
                }
                if (parquet.rowCount() > 0) {
                    parquet.schema().children().forEach(column -> columns.add(column.name()));
                }
            } catch (IOException | RuntimeException reportedByTheJob) {
                LOG.debug("Not looking for sort keys in {}", files.get(i), reportedByTheJob);
            }
        }
        if (!unseen.isEmpty() && !columns.isEmpty()) {
            throw new ValidationException(
                    "Cannot sort by %s: no row has a scalar there. A key is a path that starts with $, or one of the columns %s."
                            .formatted(
                                    Excerpts.quote(unseen.get(0).text()),
                                    Excerpts.escape(columns.toString())));
        }
    }

    /** Refuses a field whose column a table lacks. */
    public void checkAgainst(SchemaNode schema) {
        for (SortField field : fields) {
            String column = field.columnIn(schema);
            if (column == null || schema.child(column) == null) {
                throw new ValidationException(
                        "Cannot sort by %s. A key is a path in a VARIANT that starts with $, or one of the columns %s."
                                .formatted(
                                        Excerpts.quote(field.text()),
                                        Excerpts.escape(
                                                schema.children().stream()
                                                        .map(SchemaNode::name)
                                                        .toList()
                                                        .toString())));
            }
        }
    }

    /** One output may well lack a field, so that must not stop a job. */
    void warnOfFieldsNotIn(BitSet seen, String firstInput) {
        for (int i = seen.nextClearBit(0); i < fields.size(); i = seen.nextClearBit(i + 1)) {
            LOG.warn(
                    "No row has the sort key {}, in the merge that starts with {}",
                    Excerpts.quote(fields.get(i).text()),
                    Excerpts.escape(firstInput));
        }
    }
}
