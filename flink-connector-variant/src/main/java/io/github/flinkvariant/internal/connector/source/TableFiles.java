package io.github.flinkvariant.internal.connector.source;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.ListedFileEnumerator;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.connector.listing.ManagedTables;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.table.json.EvenSplitEnumerator;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.enumerate.FileEnumerator;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a query reads.
 *
 * @param pattern what a file's absolute path must match, if anything
 * @param splittable whether any byte ranges that cover a file give each of its rows once
 */
record TableFiles(
        Path path,
        PartitionColumns partitions,
        PartitionFilter filter,
        @Nullable Pattern pattern,
        boolean splittable)
        implements Serializable {

    /**
     * One listing.
     *
     * @param wanted the files to read, in the order of their names
     * @param existing the absolute paths of all the files that it met, and of the directories that
     *     it did not enter. The paths have no scheme, as one place may have several.
     */
    record Found(Path root, List<DataFile> wanted, Set<String> existing) {
        /** Whether the listing proves that a file is gone. */
        boolean lacks(String file) {
            for (int end = file.length(); end > 0; end = file.lastIndexOf('/', end - 1)) {
                if (existing.contains(file.substring(0, end))) {
                    return false;
                }
            }
            return true;
        }
    }

    Found list(ClassLoader userCode) throws IOException {
        Path root = path.makeQualified(path.getFileSystem());
        Set<String> existing = new HashSet<>();
        Listing listing;
        try (PartitionFilter.Evaluator tests = filter.open(userCode)) {
            listing =
                    Listing.of(
                            root,
                            name -> {
                                Path directory = DataFiles.resolve(root, name);
                                boolean enters = allows(tests, name, directory);
                                if (!enters) {
                                    existing.add(directory.getPath());
                                }
                                return enters;
                            });
        }
        ManagedTables.refuseIn(listing);
        List<DataFile> wanted = new ArrayList<>();
        for (DataFile file : listing.files()) {
            Path place = file.in(root);
            existing.add(place.getPath());
            if (file.size() > 0
                    && (pattern == null || pattern.matcher(place.getPath()).matches())) {
                checkPartition(file, place);
                wanted.add(file);
            }
        }
        return new Found(root, wanted, existing);
    }

    /** Cuts large files, so that this many readers all have work. */
    Collection<FileSourceSplit> split(Path root, List<DataFile> files, int readers)
            throws IOException {
        FileEnumerator whole = new ListedFileEnumerator(root, files);
        return (splittable ? new EvenSplitEnumerator(whole) : whole)
                .enumerateSplits(new Path[] {root}, readers);
    }

    /** The splits of a source that lists once. */
    Collection<FileSourceSplit> allSplits(int readers) throws IOException {
        Found found = list(Thread.currentThread().getContextClassLoader());
        // A partitioned table has no directory until it has a partition.
        if (found.existing().isEmpty()
                && partitions.size() == 0
                && Listing.ifExists(path) == null) {
            throw new FileNotFoundException(Excerpts.escape(path.toString()) + " does not exist.");
        }
        return split(found.root(), found.wanted(), readers);
    }

    /** A directory that is no partition is entered, so that its files are not left out unseen. */
    private boolean allows(PartitionFilter.Evaluator tests, String name, Path directory) {
        List<String> names = List.of(name.split("/"));
        return filter.tests().isEmpty()
                || names.size() > partitions.size()
                || !partitions.areNamedBy(names)
                || tests.allows(partitions.valuesOf(names, directory), names.size(), directory);
    }

    private void checkPartition(DataFile file, Path place) {
        List<String> names = List.of(file.name().split("/"));
        if (names.size() <= partitions.size()
                || !partitions.areNamedBy(names.subList(0, partitions.size()))) {
            throw partitions.outsidePartitions(place);
        }
    }
}
