package io.github.flinkvariant.internal.connector.publish;

import java.io.IOException;
import java.util.Base64;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableWriter;
import org.apache.flink.streaming.api.functions.sink.filesystem.InProgressFileWriter;

/**
 * A complete file that nobody sees until it is committed: on a disk a hidden file, and on an object
 * store a multipart upload.
 *
 * @param path where it appears
 * @param stateVersion the version of {@code state}
 * @param state what the file system needs for the commit, in Base64
 */
@Internal
public record Upload(Path path, long size, long rows, int stateVersion, String state)
        implements InProgressFileWriter.PendingFileRecoverable {
    /** The {@code rows} of a file whose writer has not counted them. */
    public static final long UNCOUNTED = -1;

    /** Makes the file appear whole, and copies nothing. Safe to repeat while the file exists. */
    public void commit() throws IOException {
        RecoverableWriter writer = path.getFileSystem().createRecoverableWriter();
        writer.recoverForCommit(recoverable(writer)).commitAfterRecovery();
    }

    /** Frees the space of a file that will never be committed, as far as the file system allows. */
    public void discard() throws IOException {
        RecoverableWriter writer = path.getFileSystem().createRecoverableWriter();
        if (recoverable(writer) instanceof RecoverableWriter.ResumeRecoverable resumable) {
            UploadStream.discard(writer.recover(resumable), path);
        }
    }

    @Override
    public Path getPath() {
        return path;
    }

    @Override
    public long getSize() {
        return size;
    }

    public byte[] toJson() {
        return new RecordBuilder()
                .text("path", path.toString())
                .number("size", size)
                .number("rows", rows)
                .number("stateVersion", stateVersion)
                .text("state", state)
                .toJson();
    }

    public static Upload fromJson(byte[] json) {
        RecordFields upload = RecordFields.parse(json);
        return new Upload(
                new Path(upload.text("path")),
                upload.number("size"),
                upload.number("rows"),
                Math.toIntExact(upload.number("stateVersion")),
                upload.text("state"));
    }

    private RecoverableWriter.CommitRecoverable recoverable(RecoverableWriter writer)
            throws IOException {
        return writer.getCommitRecoverableSerializer()
                .deserialize(stateVersion, Base64.getDecoder().decode(state));
    }
}
