package io.github.flinkvariant.internal.iceberg;

import io.github.flinkvariant.internal.iceberg.catalog.VariantIcebergCatalog;
import io.github.flinkvariant.internal.iceberg.io.FlinkFileIO;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/**
 * A process that compacts and expires {@code db.t}, and stands still after a step, to be killed.
 */
public final class PausedCompaction implements FileIO {
    static final String PAUSED = "paused";

    private static final long serialVersionUID = 1L;
    private static final StringBuilder STEPS = new StringBuilder();
    private static Pattern pauseAfter;

    private final FileIO files = new FlinkFileIO();

    /** Takes the warehouse, and a pattern that is looked for in the list of the steps so far. */
    public static void main(String[] arguments) throws Exception {
        pauseAfter = Pattern.compile(arguments[1]);
        Map<String, String> options =
                Map.of("warehouse", arguments[0], "io-impl", PausedCompaction.class.getName());
        Table table =
                ((VariantIcebergCatalog) VariantIcebergCatalog.of("lake", options))
                        .loadTable(new ObjectPath("db", "t"));
        Compactions.of(table, Map.of("variant-compaction.expire", "0"), tasks -> {}).compactAll();
        System.out.println(STEPS);
    }

    /** It keeps the lock, so other threads stop at their next step too. */
    private static synchronized void done(String step, String location) {
        STEPS.append(step).append(' ').append(location).append('\n');
        if (pauseAfter.matcher(STEPS).find()) {
            System.out.println(PAUSED);
            while (true) {
                LockSupport.park();
            }
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        return files.newInputFile(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(files.newOutputFile(location), location);
    }

    @Override
    public void deleteFile(String location) {
        files.deleteFile(location);
        done("deleted", location);
    }

    private record Output(OutputFile file, String location) implements OutputFile {
        @Override
        public PositionOutputStream create() {
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            PositionOutputStream out = file.createOrOverwrite();
            done("created", location);
            return new PositionOutputStream() {
                private boolean closed;

                @Override
                public long getPos() throws IOException {
                    return out.getPos();
                }

                @Override
                public void write(int value) throws IOException {
                    out.write(value);
                }

                @Override
                public void close() throws IOException {
                    out.close();
                    if (!closed) {
                        closed = true;
                        done("closed", location);
                    }
                }
            };
        }

        @Override
        public InputFile toInputFile() {
            return file.toInputFile();
        }
    }
}
