package io.github.flinkvariant.internal.iceberg.compaction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PartitionMap;

/**
 * Decides which files of a table are merged together.
 *
 * <p>Tiers go by rows and not by bytes. Ten tiny files give one that is hardly larger, which would
 * stay in its tier and be rewritten again and again.
 */
final class MergePolicy {
    /** So many files of one tier are merged, and give a file of a higher one. */
    private static final int TIER_FILES = 10;

    /** Bounds a merge's message, however small the files are. */
    private static final int MAX_FILES = 10_000;

    private static final double DELETED_SHARE = 0.25;

    /** A reader of a data file must open each delete file that applies to it. */
    private static final int MAX_DELETE_FILES = 100;

    private static final Comparator<FileScanTask> OLDEST_FIRST =
            Comparator.comparing(task -> task.file().dataSequenceNumber());

    private final long targetSize;

    MergePolicy(long targetSize) {
        this.targetSize = targetSize;
    }

    static long smallBelow(long targetSize) {
        return targetSize / 2;
    }

    boolean isSmall(DataFile file) {
        return file.fileSizeInBytes() < smallBelow(targetSize);
    }

    /** For a single run: every small file, every file with deletes, and those to be sorted. */
    List<List<FileScanTask>> all(List<FileScanTask> partition, Predicate<DataFile> unsorted) {
        Predicate<FileScanTask> mustRewrite =
                task -> !task.deletes().isEmpty() || unsorted.test(task.file());
        return pack(
                        partition.stream()
                                .filter(mustRewrite.or(task -> isSmall(task.file())))
                                .toList())
                .stream()
                .filter(merge -> merge.size() > 1 || mustRewrite.test(merge.get(0)))
                .toList();
    }

    /** For a watch: what is worth its cost. {@code quiet} says that no more files are expected. */
    List<List<FileScanTask>> due(List<FileScanTask> partition, boolean quiet) {
        List<FileScanTask> deleted = new ArrayList<>();
        Map<Integer, List<FileScanTask>> tiers = new TreeMap<>();
        for (FileScanTask task : partition) {
            if (hasManyDeletes(task)) {
                deleted.add(task);
            } else if (isSmall(task.file())) {
                int tier = (int) Math.log10((double) Math.max(1, rows(task)));
                tiers.computeIfAbsent(tier, key -> new ArrayList<>()).add(task);
            }
        }
        List<List<FileScanTask>> merges = pack(deleted);
        List<FileScanTask> waiting = new ArrayList<>();
        for (List<FileScanTask> tier : tiers.values()) {
            List<List<FileScanTask>> packed = pack(tier);
            if (packed.get(packed.size() - 1).size() < TIER_FILES) {
                waiting.addAll(packed.remove(packed.size() - 1));
            }
            merges.addAll(packed);
        }
        if (quiet && merges.isEmpty()) {
            pack(withoutDominant(waiting)).stream()
                    .filter(merge -> merge.size() > 1)
                    .forEach(merges::add);
        }
        return merges;
    }

    static Collection<List<FileScanTask>> byPartition(Table table, Collection<FileScanTask> files) {
        PartitionMap<List<FileScanTask>> partitions = PartitionMap.create(table.specs());
        for (FileScanTask task : files) {
            partitions
                    .computeIfAbsent(task.file().specId(), task.file().partition(), ArrayList::new)
                    .add(task);
        }
        return partitions.values();
    }

    /**
     * Leaves out files that would grow by less than half, so that late rows do not cost a large
     * rewrite.
     */
    private static List<FileScanTask> withoutDominant(List<FileScanTask> files) {
        List<FileScanTask> rest = new ArrayList<>(files);
        rest.sort(Comparator.comparingLong(MergePolicy::rows));
        long total = rest.stream().mapToLong(MergePolicy::rows).sum();
        while (!rest.isEmpty() && 3 * rows(rest.get(rest.size() - 1)) > 2 * total) {
            total -= rows(rest.remove(rest.size() - 1));
        }
        return rest;
    }

    /** Cuts files, oldest first, into runs of at most the target size. A larger file is alone. */
    private List<List<FileScanTask>> pack(List<FileScanTask> files) {
        List<List<FileScanTask>> merges = new ArrayList<>();
        List<FileScanTask> merge = List.of();
        long size = 0;
        for (FileScanTask task : files.stream().sorted(OLDEST_FIRST).toList()) {
            size += task.length();
            if (merge.isEmpty() || size > targetSize || merge.size() == MAX_FILES) {
                merge = new ArrayList<>();
                merges.add(merge);
                size = task.length();
            }
            merge.add(task);
        }
        return merges;
    }

    private static boolean hasManyDeletes(FileScanTask task) {
        long deleted =
                task.deletes().stream()
                        .filter(ContentFileUtil::isFileScoped)
                        .mapToLong(DeleteFile::recordCount)
                        .sum();
        return task.deletes().size() >= MAX_DELETE_FILES
                || (deleted > 0 && deleted >= DELETED_SHARE * rows(task));
    }

    private static long rows(FileScanTask task) {
        return task.file().recordCount();
    }
}
