package io.github.flinkvariant.e2e.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.Utils;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.table.data.RowData;

/** The one file through which an input reaches a reader. */
final class Scratch {
    private static final Path FILE = Path.of("scratch").toAbsolutePath();
    static final org.apache.flink.core.fs.Path PATH =
            new org.apache.flink.core.fs.Path(FILE.toUri());

    private Scratch() {}

    static void write(byte[] content) throws IOException {
        Files.write(FILE, content);
    }

    /** Returns the file's content. */
    static byte[] write(BulkWriter.Factory<RowData> format, List<RowData> rows) throws IOException {
        try (FSDataOutputStream out = new LocalDataOutputStream(FILE.toFile())) {
            BulkWriter<RowData> writer = format.create(out);
            for (RowData row : rows) {
                writer.addElement(row);
            }
            writer.finish();
        }
        return Files.readAllBytes(FILE);
    }

    static List<RowData> read(BulkFormat<RowData, FileSourceSplit> format, long from, long to)
            throws IOException {
        FileSourceSplit split = new FileSourceSplit("", PATH, from, to - from, 0, Files.size(FILE));
        List<RowData> rows = new ArrayList<>();
        Utils.forEachRemaining(format.createReader(new Configuration(), split), rows::add);
        return rows;
    }
}
