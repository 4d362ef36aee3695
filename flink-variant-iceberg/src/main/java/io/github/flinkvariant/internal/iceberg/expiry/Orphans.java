package io.github.flinkvariant.internal.iceberg.expiry;

import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.iceberg.io.FlinkFileIO;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.apache.iceberg.util.LocationUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the files in a table's {@code data} and {@code metadata} directories that it does not hold.
 */
final class Orphans {
    private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);
    private static final Pattern TABLE_UUID =
            Pattern.compile("\"table-uuid\"\\s*:\\s*\"([^\"]+)\"");

    /** Writers put the id first, and a whole file of metadata can have megabytes. */
    private static final int HEAD_BYTES = 4096;

    /** What a Flink sink stages at a checkpoint, and deletes once it has committed that. */
    private static final Pattern STAGED_MANIFEST =
            Pattern.compile("\\p{XDigit}{32}-.+-\\d{5,}-\\d+-\\d+-\\d{5,}.*\\.avro");

    private final Table table;
    private final List<FileInfo> files = new ArrayList<>();

    /**
     * Lists the files. Ask the table afterwards what it holds, so that the files of a checkpoint
     * are either held, or seen with their staged manifest.
     */
    Orphans(Table table) throws IOException {
        this.table = table;
        for (String directory : List.of("data", "metadata")) {
            list(
                    table.io(),
                    LocationUtil.stripTrailingSlash(table.location()) + "/" + directory + "/",
                    files);
        }
    }

    /**
     * The files of this age, and the versions of the table's metadata from before {@code
     * versionsBefore} that have left its log. A stopped job may commit its checkpoint at any later
     * time, so what is younger than {@code age} at a staged manifest's time stays too.
     */
    List<String> select(Set<String> heldNames, Duration age, long versionsBefore)
            throws IOException {
        NavigableSet<Long> commitTimes = new TreeSet<>(Set.of(System.currentTimeMillis()));
        files.stream()
                .filter(file -> STAGED_MANIFEST.matcher(HeldFiles.name(file.location())).matches())
                .forEach(file -> commitTimes.add(file.createdAtMillis()));
        long oldestInLog =
                files.stream()
                        .filter(
                                file ->
                                        isVersion(file)
                                                && heldNames.contains(
                                                        HeldFiles.name(file.location())))
                        .mapToLong(FileInfo::createdAtMillis)
                        .min()
                        .orElse(0);
        List<String> orphans = new ArrayList<>();
        for (FileInfo file : files) {
            String name = HeldFiles.name(file.location());
            if (heldNames.contains(name) || !isOfIceberg(name)) {
                continue;
            }
            if (isVersion(file) && isOfAnotherTable(table, file)) {
                // As when a table is renamed, which keeps its location, and a new one takes its
                // name.
                LOG.warn(
                        "No orphans of {} are removed, as another table has {}",
                        table.name(),
                        Excerpts.escape(file.location()));
                return List.of();
            }
            long time = file.createdAtMillis();
            Long nextCommit = commitTimes.ceiling(time);
            if ((nextCommit != null && nextCommit - time >= age.toMillis())
                    || (isVersion(file) && time < Math.min(oldestInLog, versionsBefore))) {
                orphans.add(file.location());
            }
        }
        return orphans;
    }

    private static void list(FileIO io, String directory, List<FileInfo> files) throws IOException {
        if (io instanceof SupportsPrefixOperations store) {
            store.listPrefix(directory).forEach(files::add);
        } else if (io instanceof FlinkFileIO) {
            Path root = new Path(directory);
            Listing listing = Listing.of(root);
            for (var file : listing.files()) {
                // What a link leads to may be anyone's.
                if (listing.links().keySet().stream().noneMatch(file.name()::startsWith)) {
                    files.add(new FileInfo(file.in(root).toString(), file.size(), file.modified()));
                }
            }
        } else {
            LOG.warn(
                    "No orphans are removed from {}, as {} cannot list files",
                    directory,
                    io.getClass().getName());
        }
    }

    private static boolean isOfIceberg(String name) {
        return Stream.of(".parquet", ".avro", ".orc", ".puffin", ".stats", ".metadata.json")
                .anyMatch(name::endsWith);
    }

    private static boolean isVersion(FileInfo file) {
        return file.location().endsWith(".metadata.json");
    }

    private static boolean isOfAnotherTable(Table table, FileInfo file) throws IOException {
        boolean compressed =
                TableMetadataParser.Codec.fromFileName(file.location())
                        == TableMetadataParser.Codec.GZIP;
        try (InputStream stored = table.io().newInputFile(file.location()).newStream();
                InputStream in = compressed ? new GZIPInputStream(stored) : stored) {
            Matcher id =
                    TABLE_UUID.matcher(
                            new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8));
            return id.find() && !id.group(1).equals(table.uuid().toString());
        } catch (NotFoundException | EOFException goneOrUnfinished) {
            return false;
        }
    }
}
