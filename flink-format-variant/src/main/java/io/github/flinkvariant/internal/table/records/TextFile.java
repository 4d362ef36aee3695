package io.github.flinkvariant.internal.table.records;

import io.github.flinkvariant.internal.input.Decompression;
import io.github.flinkvariant.internal.table.FetchedSplit;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file, which is decompressed if its content needs that.
 *
 * @param fetched the file's bytes, if they are in memory
 */
public record TextFile(Path path, @Nullable FetchedSplit fetched) {
    private static final int BUFFER_BYTES = 1 << 16;

    public TextFile(Path path) {
        this(path, null);
    }

    static TextFile of(FileSourceSplit split) {
        return new TextFile(split.path(), split instanceof FetchedSplit fetched ? fetched : null);
    }

    /** Reads the first bytes of the file to find out. */
    public boolean isCompressed() throws IOException {
        try (BufferedInputStream start = new BufferedInputStream(openBytes())) {
            return Decompression.isCompressed(start, path.getName());
        }
    }

    /** The file's name, less a suffix such as {@code .gz}. */
    public String textName() {
        return Decompression.withoutSuffix(path.getName());
    }

    /** The text from an offset on. */
    InputStream open(long offset) throws IOException {
        FSDataInputStream file = openBytes();
        InputStream text = file;
        try {
            BufferedInputStream buffered = new BufferedInputStream(file, BUFFER_BYTES);
            if (offset > 0 && !Decompression.isCompressed(buffered, path.getName())) {
                file.seek(offset);
            } else {
                text = Decompression.open(buffered, path.getName());
                text.skipNBytes(offset);
            }
            return text;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(text);
            throw e;
        }
    }

    private FSDataInputStream openBytes() throws IOException {
        return fetched != null ? fetched.open() : path.getFileSystem().open(path);
    }
}
