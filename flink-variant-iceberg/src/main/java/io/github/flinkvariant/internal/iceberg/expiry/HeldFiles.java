package io.github.flinkvariant.internal.iceberg.expiry;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.fs.Path;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.Tasks;
import org.apache.iceberg.util.ThreadPools;

/** Finds the files that snapshots hold. */
final class HeldFiles {
    private static final List<String> PATH_ONLY = List.of(DataFile.FILE_PATH.name());

    private HeldFiles() {}

    /** The locations of their data, deletes, manifests, manifest lists and statistics. */
    static Set<String> of(Table table, Iterable<Snapshot> snapshots) throws IOException {
        FileIO io = table.io();
        Map<Integer, PartitionSpec> specs = table.specs();
        Set<String> files = ConcurrentHashMap.newKeySet();
        Set<Long> ids = ConcurrentHashMap.newKeySet();
        Tasks.foreach(snapshots)
                .executeWith(ThreadPools.getWorkerPool())
                .stopOnFailure()
                .throwFailureWhenFinished()
                .run(
                        snapshot -> {
                            ids.add(snapshot.snapshotId());
                            if (snapshot.manifestListLocation() != null) {
                                files.add(snapshot.manifestListLocation());
                            }
                            for (ManifestFile manifest : snapshot.allManifests(io)) {
                                if (files.add(manifest.path())) {
                                    addEntries(manifest, io, specs, files);
                                }
                            }
                        },
                        IOException.class);
        files.addAll(ReachableFileUtil.statisticsFilesLocationsForSnapshots(table, ids));
        return files;
    }

    /** Compares two entries of manifests, which may give one file's scheme in two ways. */
    static String path(String location) {
        return new Path(location).getPath();
    }

    /**
     * Compares a listed file with an entry. Their paths may differ by escapes or a link, and a
     * mismatch would delete the file.
     */
    static String name(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    private static void addEntries(
            ManifestFile manifest, FileIO io, Map<Integer, PartitionSpec> specs, Set<String> files)
            throws IOException {
        try (ManifestReader<? extends ContentFile<?>> entries =
                manifest.content() == ManifestContent.DATA
                        ? ManifestFiles.read(manifest, io, specs).select(PATH_ONLY)
                        : ManifestFiles.readDeleteManifest(manifest, io, specs).select(PATH_ONLY)) {
            entries.forEach(file -> files.add(file.location()));
        }
    }
}
