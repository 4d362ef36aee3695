package io.github.flinkvariant.internal.connector.listing;

import io.github.flinkvariant.internal.table.Requests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What one walk over a directory has found. All names are paths below {@code root}.
 *
 * @param files the files that a reader sees, in the order of their names
 * @param hidden the names that readers skip, except empty files such as markers
 * @param links the symbolic links that the walk has followed, each with its real path
 */
@Internal
public record Listing(
        Path root, List<DataFile> files, List<String> hidden, Map<String, Path> links) {
    /** Hadoop and EMR store an object with this suffix beside each directory on S3. */
    private static final String FOLDER_MARKER = "_$folder$";

    /** Lists all below a directory, or one file. A missing directory has no files. */
    public static Listing of(Path root) throws IOException {
        return of(root, directory -> true);
    }

    /**
     * Lists only the directories that {@code enters} accepts. It is called on this thread, with a
     * name that ends in a slash, and only once the directory above has been accepted.
     */
    public static Listing of(Path root, Predicate<String> enters) throws IOException {
        Listing listing = new Listing(root, new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        if (DataFiles.isFile(root)) {
            FileStatus status = root.getFileSystem().getFileStatus(root);
            listing.files.add(new DataFile("", status.getLen(), status.getModificationTime()));
        } else {
            listing.walk(enters);
            listing.files.sort(Comparator.comparing(DataFile::name));
        }
        return listing;
    }

    /** Lists what a user has named as input. Null if nothing is there. */
    public static @Nullable Listing ifExists(Path root) throws IOException {
        if (DataFiles.exists(root)) {
            return of(root);
        }
        return DataFiles.isEmptyObject(root)
                ? new Listing(root, List.of(new DataFile("", 0, 0)), List.of(), Map.of())
                : null;
    }

    /** Goes down one level at a time, so that a level's directories are listed side by side. */
    private void walk(Predicate<String> enters) throws IOException {
        List<String> level = List.of("");
        while (!level.isEmpty()) {
            List<List<Directories.Entry>> contents =
                    Requests.forEach(level, name -> Directories.list(resolve(name)));
            List<String> below = new ArrayList<>();
            for (int i = 0; i < level.size(); i++) {
                for (Directories.Entry entry : contents.get(i)) {
                    add(level.get(i) + entry.name(), entry, below);
                }
            }
            level = below.stream().filter(enters).toList();
        }
    }

    private void add(String name, Directories.Entry entry, List<String> directories)
            throws IOException {
        boolean isMarker = !entry.isDirectory() && name.endsWith(FOLDER_MARKER);
        if (isMarker || DataFiles.isHidden(entry.name())) {
            if (entry.isDirectory() || entry.size() > 0) {
                hidden.add(name);
            }
            return;
        }
        Path target = entry.linkTarget();
        if (target != null) {
            links.put(name, target);
        }
        if (entry.isDirectory()) {
            if (target != null) {
                refuseLoop(resolve(name), target);
            }
            directories.add(name + "/");
        } else {
            files.add(new DataFile(name, entry.size(), entry.modified()));
        }
    }

    private Path resolve(String name) {
        return name.isEmpty() ? root : DataFiles.resolve(root, name);
    }

    private static void refuseLoop(Path link, Path target) throws IOException {
        for (Path above = link.getParent(); above != null; above = above.getParent()) {
            if (DataFiles.contains(target, DataFiles.absolute(above))) {
                throw new IOException(
                        "The link %s leads back to %s, so its files would be read again and again."
                                .formatted(link, target));
            }
        }
    }
}
