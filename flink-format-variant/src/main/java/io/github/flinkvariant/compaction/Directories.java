package io.github.flinkvariant.compaction;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** Lists one directory, while others may be writing to it. */
final class Directories {
    private Directories() {}

    /** A file or a directory, by its own name. */
    record Entry(String name, boolean isDirectory, long size, long modified) {}

    static boolean isLocal(Path path) throws IOException {
        return path.getFileSystem().getUri().equals(LocalFileSystem.getLocalFsURI());
    }

    /** A missing directory has no entries. */
    static List<Entry> list(Path directory) throws IOException {
        try {
            return isLocal(directory) ? listLocal(directory) : listRemote(directory);
        } catch (FileNotFoundException | NoSuchFileException e) {
            // To take a failed listing of the ledger for an empty one would repeat rows.
            if (directory.getFileSystem().exists(directory)) {
                throw e;
            }
            return List.of();
        }
    }

    private static List<Entry> listRemote(Path directory) throws IOException {
        List<Entry> entries = new ArrayList<>();
        FileStatus[] statuses = directory.getFileSystem().listStatus(directory);
        if (statuses == null) {
            throw new FileNotFoundException("Cannot list " + directory);
        }
        for (FileStatus status : statuses) {
            entries.add(
                    new Entry(
                            status.getPath().getName(),
                            status.isDir(),
                            status.getLen(),
                            status.getModificationTime()));
        }
        return entries;
    }

    /**
     * Flink's own listing fails on a colon in a name, and on an entry that is renamed meanwhile.
     */
    private static List<Entry> listLocal(Path directory) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<java.nio.file.Path> paths =
                Files.newDirectoryStream(java.nio.file.Path.of(directory.getPath()))) {
            for (java.nio.file.Path path : paths) {
                try {
                    BasicFileAttributes file =
                            Files.readAttributes(path, BasicFileAttributes.class);
                    entries.add(
                            new Entry(
                                    path.getFileName().toString(),
                                    file.isDirectory(),
                                    file.size(),
                                    file.lastModifiedTime().toMillis()));
                } catch (NoSuchFileException gone) {
                    // It was removed during the listing.
                }
            }
        }
        return entries;
    }
}
