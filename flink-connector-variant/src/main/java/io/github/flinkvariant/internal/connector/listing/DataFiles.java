package io.github.flinkvariant.internal.connector.listing;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;

/** Finds a table's files, and builds and compares their paths. */
@Internal
public final class DataFiles {
    private DataFiles() {}

    /**
     * The files that a reader of the directory sees, in the order of their names: all below it but
     * for names that start with a dot or an underscore. A missing directory has none.
     */
    public static List<DataFile> list(Path root) throws IOException {
        return Listing.of(root).files();
    }

    /** Whether readers skip a file or a directory of this name. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    /** Unlike a file system's own test, this takes the root of a bucket. */
    public static boolean exists(Path path) throws IOException {
        return isRoot(path) || path.getFileSystem().exists(path);
    }

    public static boolean isFile(Path path) throws IOException {
        try {
            return !isRoot(path) && !path.getFileSystem().getFileStatus(path).isDir();
        } catch (FileNotFoundException missing) {
            return false;
        }
    }

    /** Flink's S3 plugin has no status for an empty object, and shows it only in a listing. */
    static boolean isEmptyObject(Path path) throws IOException {
        Path parent = path.getParent();
        return parent != null
                && !Directories.isLocal(path)
                && Directories.list(parent).stream()
                        .anyMatch(
                                entry ->
                                        !entry.isDirectory()
                                                && entry.name().equals(path.getName()));
    }

    /** One spelling for each place: with a scheme, and with local symbolic links followed. */
    public static Path absolute(Path path) throws IOException {
        return Directories.isLocal(path)
                ? new Path("file:" + new File(path.getPath()).getCanonicalPath())
                : path.makeQualified(path.getFileSystem());
    }

    /** Unlike {@code new Path(root, name)}, this takes no colon in the name for a scheme. */
    public static Path resolve(Path root, String name) {
        return new Path(withSlash(root.toString()) + name);
    }

    /**
     * Whether one absolute path is the other, or above it. Schemes are not compared: s3, s3a and
     * s3p all reach the same objects.
     */
    public static boolean contains(Path outer, Path inner) {
        return Objects.equals(outer.toUri().getAuthority(), inner.toUri().getAuthority())
                && withSlash(inner.getPath()).startsWith(withSlash(outer.getPath()));
    }

    public static boolean overlap(Path one, Path other) {
        return contains(one, other) || contains(other, one);
    }

    /** S3 has no status for a bucket's root, whose key is empty. */
    private static boolean isRoot(Path path) {
        return path.toUri().getAuthority() != null && withSlash(path.getPath()).equals("/");
    }

    private static String withSlash(String directory) {
        return directory.endsWith("/") ? directory : directory + "/";
    }
}
