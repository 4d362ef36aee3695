package io.github.flinkvariant.internal.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;

/** A split whose whole file is in memory already, so that a format needs no request to read it. */
public final class FetchedSplit extends FileSourceSplit {
    private static final long serialVersionUID = 1L;

    private final byte[] content;

    public FetchedSplit(FileSourceSplit split, byte[] content) {
        super(
                split.splitId(),
                split.path(),
                split.offset(),
                split.length(),
                split.fileModificationTime(),
                split.fileSize(),
                split.hostnames(),
                split.getReaderPosition().orElse(null));
        this.content = content;
    }

    /** A new stream over the file. */
    public FSDataInputStream open() {
        ByteArrayInputStream in = new ByteArrayInputStream(content);
        return new FSDataInputStream() {
            @Override
            public void seek(long offset) throws IOException {
                in.reset();
                in.skipNBytes(offset);
            }

            @Override
            public long getPos() {
                return (long) content.length - in.available();
            }

            @Override
            public int read() {
                return in.read();
            }

            @Override
            public int read(byte[] target, int offset, int size) {
                return in.read(target, offset, size);
            }

            @Override
            public int available() {
                return in.available();
            }
        };
    }
}
