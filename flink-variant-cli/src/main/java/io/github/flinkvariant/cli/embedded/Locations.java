package io.github.flinkvariant.cli.embedded;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.internal.connector.listing.DataFiles;
import io.github.flinkvariant.internal.connector.listing.Listing;
import io.github.flinkvariant.internal.connector.table.Lake;
import io.github.flinkvariant.internal.encoding.Excerpts;
import java.io.File;
import java.io.IOException;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.UnsupportedFileSystemSchemeException;

/** Turns what users type into Flink's paths. */
public final class Locations {
    private Locations() {}

    public static boolean isLocal(String text) {
        return !text.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:/.*");
    }

    /** An absolute path for a URI or a local name, in which a colon is then just a character. */
    public static Path of(String text) throws IOException {
        if (text.isEmpty()) {
            throw new CommandException("A path is empty.");
        }
        try {
            return DataFiles.absolute(
                    new Path(isLocal(text) ? new File(text).getAbsolutePath() : text));
        } catch (UnsupportedFileSystemSchemeException e) {
            throw new CommandException(
                    "No file system can open %s. Put Flink's jar for it into a directory below %s."
                            .formatted(Excerpts.quote(text), System.getenv("FLINK_PLUGINS_DIR")));
        }
    }

    public static Path existing(String text) throws IOException {
        Path path = of(text);
        if (!DataFiles.exists(path)) {
            throw missing(text);
        }
        return path;
    }

    /** The files at a path, which must have some. */
    public static Listing files(String text) throws IOException {
        Listing listing = Listing.ifExists(of(text));
        if (listing == null) {
            throw missing(text);
        }
        if (listing.files().isEmpty()) {
            throw new CommandException(
                    text
                            + " holds no files"
                            + (listing.hidden().isEmpty()
                                    ? "."
                                    : ", apart from those with a leading dot or underscore."));
        }
        return listing;
    }

    public static Lake lake(String text) throws IOException {
        return new Lake(files(text));
    }

    private static CommandException missing(String text) {
        return new CommandException(text + " does not exist.");
    }
}
