package io.github.flinkvariant.internal.connector.sink;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.parquet.write.LearntSchemas;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** What a writer has learnt about one column, so that files agree across a restart. */
@Internal
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record ColumnState(String column, byte[] learnt) {

    public static List<ColumnState> of(LearntSchemas schemas) throws IOException {
        return schemas.snapshot().entrySet().stream()
                .map(column -> new ColumnState(column.getKey(), column.getValue()))
                .toList();
    }

    public void restoreTo(LearntSchemas schemas) {
        schemas.restore(column, learnt);
    }

    /** The column's name, and then all the other bytes. */
    public static final class Serializer implements SimpleVersionedSerializer<ColumnState> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(ColumnState state) throws IOException {
            ByteBuilder bytes = new ByteBuilder();
            new DataOutputStream(bytes).writeUTF(state.column);
            bytes.write(state.learnt);
            return bytes.toByteArray();
        }

        @Override
        public ColumnState deserialize(int version, byte[] bytes) throws IOException {
            if (version != getVersion()) {
                throw new IOException("The sink's state has the unknown version " + version);
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            return new ColumnState(in.readUTF(), in.readAllBytes());
        }
    }
}
