package io.github.flinkvariant.internal.iceberg.read;

import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.RowSelector;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;

/**
 * Finds the rows of a data file that equality delete files name, in a pass over just their key
 * columns. The scan itself then needs only positions, whatever it reads or computes.
 */
final class EqualityDeletes {
    private final List<Schema> newestFirst;
    private final FileOpener files;

    /** The keys in each delete file of the last task. The next task mostly has the same files. */
    private Map<String, List<Object>> loaded = Map.of();

    /** The same keys, by the ids of their fields. */
    private Map<Set<Integer>, Set<Object>> keysByFields = Map.of();

    EqualityDeletes(Collection<Schema> history, FileOpener files) {
        this.newestFirst =
                history.stream()
                        .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
                        .toList();
        this.files = files;
    }

    void addTo(BitSet deleted, FileScanTask task, Map<Integer, ?> constants, FileSplit split)
            throws IOException {
        List<DeleteFile> deletes =
                task.deletes().stream()
                        .filter(file -> file.content() == FileContent.EQUALITY_DELETES)
                        .toList();
        if (deletes.size() != loaded.size()
                || !deletes.stream().allMatch(file -> loaded.containsKey(file.location()))) {
            load(deletes);
        }
        for (Map.Entry<Set<Integer>, Set<Object>> keys : keysByFields.entrySet()) {
            try (FileRows rows = open(task.file(), keySchema(keys.getKey()), constants, split)) {
                for (RowData row = rows.read(); row != null; row = rows.read()) {
                    if (keys.getValue().contains(row)) {
                        deleted.set(Math.toIntExact(rows.position() - 1));
                    }
                }
            }
        }
    }

    private void load(List<DeleteFile> deletes) throws IOException {
        Map<String, List<Object>> needed = new HashMap<>();
        Map<Set<Integer>, Set<Object>> merged = new HashMap<>();
        for (DeleteFile file : deletes) {
            Set<Integer> fields = Set.copyOf(file.equalityFieldIds());
            List<Object> keys = loaded.get(file.location());
            if (keys == null) {
                keys = readKeys(file, keySchema(fields));
            }
            needed.put(file.location(), keys);
            merged.computeIfAbsent(fields, key -> new HashSet<>()).addAll(keys);
        }
        loaded = needed;
        keysByFields = merged;
    }

    private List<Object> readKeys(DeleteFile file, Schema schema) throws IOException {
        List<Object> keys = new ArrayList<>();
        try (FileRows rows = open(file, schema, Map.of(), FileSplit.WHOLE)) {
            for (RowData row = rows.read(); row != null; row = rows.read()) {
                keys.add(row);
            }
        }
        return keys;
    }

    private FileRows open(
            ContentFile<?> file, Schema schema, Map<Integer, ?> constants, FileSplit split)
            throws IOException {
        return new FileRows(
                files.open(file, schema),
                file,
                schema,
                constants,
                ReadPlan.of(FlinkTypes.of(schema)),
                RowSelector.ALL,
                split);
    }

    /** A key's column may have been dropped since, and its deletes still apply. */
    private Schema keySchema(Set<Integer> fields) {
        for (Schema schema : newestFirst) {
            if (fields.stream().allMatch(id -> schema.findField(id) != null)) {
                return TypeUtil.select(schema, fields);
            }
        }
        throw new IllegalStateException(
                "An equality delete file has the key fields "
                        + fields
                        + ", which no schema had when this job was planned");
    }
}
