package io.github.flinkvariant.internal.iceberg.modify;

import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.InstantiationUtil;
import org.apache.iceberg.flink.TableLoader;

/** Gathers the changes of all subtasks, and commits them when the last has come. */
record ChangeSink(TableLoader loader, WriteSettings settings, ChangeCommit commit)
        implements Sink<byte[]> {
    @Override
    public SinkWriter<byte[]> createWriter(WriterInitContext context) {
        Changes all = new Changes();
        return new SinkWriter<>() {
            @Override
            public void write(byte[] changes, Context element) throws IOException {
                try {
                    all.addAll(
                            InstantiationUtil.deserializeObject(
                                    changes, Changes.class.getClassLoader()));
                } catch (ClassNotFoundException e) {
                    throw new IOException(e);
                }
            }

            @Override
            public void flush(boolean endOfInput) throws IOException {
                if (endOfInput) {
                    commitAll(all);
                }
            }

            @Override
            public void close() {}
        };
    }

    private void commitAll(Changes changes) throws IOException {
        try (TableLoader tables = loader.clone()) {
            tables.open();
            commit.commit(tables.loadTable(), settings, changes);
        } catch (ChangeCommit.ConflictException e) {
            throw new SuppressRestartsException(e);
        }
    }
}
