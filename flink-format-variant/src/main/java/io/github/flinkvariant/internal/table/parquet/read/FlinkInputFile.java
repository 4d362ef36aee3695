package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.table.FetchedSplit;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;

/** A file in one of Flink's file systems. A known length saves a request to an object store. */
public record FlinkInputFile(Path path, long length) implements InputFile {
    public static FlinkInputFile of(Path path) throws IOException {
        return new FlinkInputFile(path, path.getFileSystem().getFileStatus(path).getLen());
    }

    /** The file of a split. One that was made without the file's size reports 0. */
    public static InputFile of(FileSourceSplit split) throws IOException {
        if (split instanceof FetchedSplit fetched) {
            return new Fetched(fetched);
        }
        return split.fileSize() > 0
                ? new FlinkInputFile(split.path(), split.fileSize())
                : of(split.path());
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public boolean isRemote() {
        try {
            return path.getFileSystem().isDistributedFS();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Handle open() throws IOException {
        return handleOf(path.getFileSystem().open(path));
    }

    private static Handle handleOf(FSDataInputStream in) {
        return new Handle() {
            @Override
            public int read(long offset, byte[] target, int size) throws IOException {
                in.seek(offset);
                return in.readNBytes(target, 0, size);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    private record Fetched(FetchedSplit split) implements InputFile {
        @Override
        public String location() {
            return split.path().toString();
        }

        @Override
        public long length() {
            return split.fileSize();
        }

        @Override
        public Handle open() {
            return handleOf(split.open());
        }
    }
}
