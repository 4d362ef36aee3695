package io.github.flinkvariant.cli.ingest;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.table.parquet.read.FileTypes;
import io.github.flinkvariant.internal.table.parquet.read.FlinkInputFile;
import io.github.flinkvariant.internal.table.parquet.read.ParquetRowReader;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the first rows of a new file suggest as a next step. */
final class Hints {
    private static final Logger LOG = LoggerFactory.getLogger(Hints.class);
    private static final int SAMPLED_ROWS = 200;
    private static final int SAMPLED_BYTES = 8 << 20;
    private static final int SAMPLED_FIELDS = 1000;
    private static final int FEW_VALUES = 20;
    private static final String COUNT_BY =
            "SELECT k, COUNT(*) AS n FROM (SELECT VARIANT_GET(v, '$.%s', 'STRING') AS k FROM lake) GROUP BY k";

    private final Map<String, StringField> fields = new TreeMap<>();
    private int rows;
    private int arrays;

    /** A top-level key that holds several objects. */
    private @Nullable String listKey;

    /** A top-level key, as far as its values are strings. */
    private static final class StringField {
        /** Hashes, because the strings themselves may be many megabytes each. */
        final Set<Integer> distinctValues = new HashSet<>();

        int occurrences;
    }

    private Hints() {}

    /** Falls back to a general hint, because a command whose rows have landed must not fail. */
    static Hints from(Path file, long size) {
        try {
            return sample(file, size);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            LOG.debug("No hints from {}", file, e);
            return new Hints();
        }
    }

    boolean rowsAreArrays() {
        return arrays > 0 && arrays == rows;
    }

    /** The key under which the only row may wrap the real records. */
    Optional<String> wrapperKey() {
        return rows == 1 ? Optional.ofNullable(listKey) : Optional.empty();
    }

    /** Counts by the top-level string field that has few values, such as an event's type. */
    String query() {
        return fields.entrySet().stream()
                .filter(field -> isCategory(field.getValue()))
                .min(Comparator.comparingInt(field -> field.getValue().distinctValues.size()))
                .map(field -> COUNT_BY.formatted(field.getKey()))
                .orElse("SELECT v FROM lake LIMIT 3");
    }

    private boolean isCategory(StringField field) {
        int values = field.distinctValues.size();
        return field.occurrences * 2 > rows && values > 1 && values <= FEW_VALUES;
    }

    private static Hints sample(Path path, long size) throws IOException {
        Hints hints = new Hints();
        try (ParquetFile file = ParquetFile.open(new FlinkInputFile(path, size))) {
            ParquetRowReader reader =
                    new ParquetRowReader(file, ReadPlan.of(FileTypes.of(file)), FileSplit.WHOLE);
            for (;
                    hints.rows < SAMPLED_ROWS && reader.decodedBytes() < SAMPLED_BYTES;
                    hints.rows++) {
                RowData row = reader.read();
                if (row == null) {
                    break;
                }
                if (!row.isNullAt(0)) {
                    hints.add(FlinkVariants.unwrap(row.getVariant(0)).root());
                }
            }
        }
        return hints;
    }

    private void add(VariantValue value) {
        if (value.type() == VariantType.ARRAY) {
            arrays++;
        } else if (value.type() == VariantType.OBJECT) {
            VariantObject object = value.asObject();
            for (int i = 0; i < object.size(); i++) {
                if (object.value(i).type() == VariantType.STRING) {
                    addString(object.key(i), object.value(i));
                } else if (holdsObjects(object.value(i)) && object.key(i).matches("\\w+")) {
                    listKey = object.key(i);
                }
            }
        }
    }

    private static boolean holdsObjects(VariantValue value) {
        return value.type() == VariantType.ARRAY
                && value.asArray().size() > 1
                && value.asArray().get(0).type() == VariantType.OBJECT;
    }

    private void addString(String key, VariantValue string) {
        // Only keys that need no quoting, in a path or in a shell.
        if (fields.containsKey(key) || (fields.size() < SAMPLED_FIELDS && key.matches("\\w+"))) {
            StringField field = fields.computeIfAbsent(key, unseen -> new StringField());
            field.distinctValues.add(string.stringValue().hashCode());
            field.occurrences++;
        }
    }
}
