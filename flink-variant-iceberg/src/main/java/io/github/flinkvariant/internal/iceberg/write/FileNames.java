package io.github.flinkvariant.internal.iceberg.write;

import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.OutputFileFactory;

/** Gives each new file a name of its own, in the directory of its partition. */
public record FileNames(OutputFileFactory factory) {
    public EncryptedOutputFile next(PartitionSpec spec, StructLike partition) {
        return spec.isUnpartitioned()
                ? factory.newOutputFile()
                : factory.newOutputFile(spec, partition);
    }
}
