package io.github.flinkvariant.testing;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystem.WriteMode;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * The local file system, with a hook before each operation where a test can pause, fail or kill.
 */
public final class SteppedFileSystem extends LocalFileSystem {
    /** Gets a description of the step that is about to happen. */
    public static volatile ThrowingConsumer<String, IOException> beforeStep = step -> {};

    /** Whether a rename reads, copies and deletes in three steps, as on an object store. */
    public static volatile boolean renameByCopy;

    /** Whether it passes for a file system that is slow to answer. */
    public static volatile boolean isRemote;

    /** Like a signal, it lets no later step happen: not even one in a {@code finally}. */
    public static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    public static Path path(java.nio.file.Path local) {
        return new Path("stepped:" + local);
    }

    public static void reset() {
        beforeStep = step -> {};
        renameByCopy = false;
        isRemote = false;
    }

    @Override
    public URI getUri() {
        return URI.create("stepped:/");
    }

    @Override
    public boolean isDistributedFS() {
        return isRemote;
    }

    @Override
    public boolean exists(Path path) throws IOException {
        beforeStep.accept("exists " + path);
        return super.exists(path);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        beforeStep.accept("list " + path);
        return super.listStatus(path);
    }

    @Override
    public FSDataInputStream open(Path path) throws IOException {
        beforeStep.accept("open " + path);
        return super.open(path);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        beforeStep.accept("delete " + path);
        return super.delete(path, recursive);
    }

    @Override
    public FSDataOutputStream create(Path path, WriteMode mode) throws IOException {
        beforeStep.accept("create " + path);
        mkdirs(path.getParent());
        FSDataOutputStream out =
                new LocalDataOutputStream(pathToFile(path)) {
                    @Override
                    public void sync() {}
                };
        try {
            beforeStep.accept("write " + path);
        } catch (IOException | Error e) {
            out.close();
            throw e;
        }
        return out;
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        beforeStep.accept("rename to " + target);
        if (!renameByCopy) {
            return super.rename(source, target);
        }
        byte[] content;
        try {
            content = Files.readAllBytes(pathToFile(source).toPath());
        } catch (NoSuchFileException e) {
            return false;
        }
        beforeStep.accept("copy to " + target);
        File upload = new File(pathToFile(target).getParent(), "." + UUID.randomUUID());
        Files.write(upload.toPath(), content);
        Files.move(upload.toPath(), pathToFile(target).toPath(), StandardCopyOption.ATOMIC_MOVE);
        delete(source, false);
        return true;
    }

    /** Registers the scheme. */
    public static final class Factory implements FileSystemFactory {
        @Override
        public String getScheme() {
            return "stepped";
        }

        @Override
        public FileSystem create(URI uri) {
            return new SteppedFileSystem();
        }
    }
}
