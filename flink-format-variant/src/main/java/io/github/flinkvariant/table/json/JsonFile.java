package io.github.flinkvariant.table.json;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The text of a file, which is decompressed if its suffix asks for that. */
public record JsonFile(Path path) {
    private static final int BUFFER_BYTES = 1 << 16;

    private interface Decompressor
            extends FunctionWithException<InputStream, InputStream, IOException> {}

    /**
     * Flink's own table is not used: its gzip and bzip2 can stop without an error after the first
     * of several joined streams, which is how parallel compressors write.
     */
    private static final Map<String, Decompressor> DECOMPRESSORS =
            Map.of(
                    "gz", input -> new GzipCompressorInputStream(input, true),
                    "gzip", input -> new GzipCompressorInputStream(input, true),
                    "bz2", input -> new BZip2CompressorInputStream(input, true),
                    "deflate", InflaterInputStream::new,
                    "xz", XZInputStream::new,
                    "zst", ZstdInputStreamNoFinalizer::new,
                    "zstd", ZstdInputStreamNoFinalizer::new);

    public boolean isCompressed() {
        return decompressor() != null;
    }

    /** The file's name, less a suffix that asks for decompression. */
    public String textName() {
        String name = path.getName();
        return isCompressed() ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** The text from an offset on. */
    InputStream open(long offset) throws IOException {
        FSDataInputStream file = path.getFileSystem().open(path);
        InputStream text = file;
        try {
            Decompressor decompressor = decompressor();
            if (decompressor != null) {
                text = decompressor.apply(new BufferedInputStream(file, BUFFER_BYTES));
                text.skipNBytes(offset);
            } else if (offset > 0) {
                file.seek(offset);
            }
            return text;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(text);
            throw e;
        }
    }

    private @Nullable Decompressor decompressor() {
        String name = path.getName();
        int dot = name.lastIndexOf('.');
        return dot < 0 ? null : DECOMPRESSORS.get(name.substring(dot + 1).toLowerCase(Locale.ROOT));
    }
}
