package io.github.flinkvariant.internal.iceberg.expiry;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.RewriteManifests;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.common.DynClasses;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.util.BinPacking;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Merges the current snapshot's small manifests, and rewrites those that list removed files. Such
 * an entry keeps the file's bounds, and so values of rows that were deleted.
 */
final class ManifestCleanup {
    /** Fewer small manifests are not worth a commit. */
    private static final int SMALL_MANIFESTS = 8;

    private static final DynMethods.UnboundMethod LIVE_ENTRIES =
            DynMethods.builder("liveEntries").hiddenImpl(ManifestReader.class).build();

    private static final DynMethods.UnboundMethod KEEP_ENTRY =
            DynMethods.builder("existing")
                    .hiddenImpl(
                            ManifestWriter.class,
                            DynClasses.builder()
                                    .loader(ManifestWriter.class.getClassLoader())
                                    .impl("org.apache.iceberg.ManifestEntry")
                                    .build())
                    .build();

    private ManifestCleanup() {}

    static void run(Table table) throws IOException {
        Snapshot current = table.currentSnapshot();
        if (current == null) {
            return;
        }
        long targetSize =
                PropertyUtil.propertyAsLong(
                        table.properties(),
                        TableProperties.MANIFEST_TARGET_SIZE_BYTES,
                        TableProperties.MANIFEST_TARGET_SIZE_BYTES_DEFAULT);
        Predicate<ManifestFile> untidy =
                manifest -> manifest.hasDeletedFiles() || manifest.length() < targetSize / 2;
        List<ManifestFile> manifests =
                current.allManifests(table.io()).stream().filter(untidy).toList();
        if (manifests.size() < SMALL_MANIFESTS + 2 * table.specs().size()
                && manifests.stream().noneMatch(ManifestFile::hasDeletedFiles)) {
            return;
        }
        // Iceberg rewrites only those of data files, for each spec apart.
        RewriteManifests rewrite = table.rewriteManifests().clusterBy(file -> "").rewriteIf(untidy);
        Map<Integer, List<ManifestFile>> deletes =
                manifests.stream()
                        .filter(manifest -> manifest.content() == ManifestContent.DELETES)
                        .collect(Collectors.groupingBy(ManifestFile::partitionSpecId));
        List<ManifestFile> written = new ArrayList<>();
        for (List<ManifestFile> ofSpec : deletes.values()) {
            ofSpec.forEach(rewrite::deleteManifest);
            List<ManifestFile> live =
                    ofSpec.stream()
                            .filter(
                                    manifest ->
                                            manifest.hasAddedFiles() || manifest.hasExistingFiles())
                            .toList();
            for (List<ManifestFile> bin :
                    new BinPacking.ListPacker<ManifestFile>(targetSize, 1, false)
                            .pack(live, ManifestFile::length)) {
                written.add(mergeDeletes(table, bin));
            }
        }
        written.forEach(rewrite::addManifest);
        // If this fails, the manifests are orphans. They stay, as it may have succeeded after all.
        rewrite.commit();
    }

    /** Entries are not public, and only they know the snapshot that added a file. */
    private static ManifestFile mergeDeletes(Table table, List<ManifestFile> manifests)
            throws IOException {
        String location =
                ((HasTableOperations) table)
                        .operations()
                        .metadataFileLocation(UUID.randomUUID() + "-m0.avro");
        ManifestWriter<DeleteFile> merged =
                ManifestFiles.writeDeleteManifest(
                        TableUtil.formatVersion(table),
                        table.specs().get(manifests.get(0).partitionSpecId()),
                        table.io().newOutputFile(location),
                        null);
        try (merged) {
            for (ManifestFile manifest : manifests) {
                try (ManifestReader<DeleteFile> reader =
                        ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
                    Iterable<?> entries = LIVE_ENTRIES.invoke(reader);
                    entries.forEach(entry -> KEEP_ENTRY.invoke(merged, entry));
                }
            }
        }
        return merged.toManifestFile();
    }
}
