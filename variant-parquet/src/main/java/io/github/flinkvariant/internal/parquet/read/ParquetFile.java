package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.internal.encoding.Bytes;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.parquet.schema.SchemaNode;
import io.github.flinkvariant.internal.parquet.schema.VariantLayouts;
import io.github.flinkvariant.internal.shredding.VariantLayout;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.ParquetDecodingException;

/** An open Parquet file and its footer, which is read once. It is not thread-safe. */
public final class ParquetFile implements Closeable {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";

    /** The footer's length and the magic number. */
    private static final int TRAILER_BYTES = 8;

    /** A footer may claim this many bytes before it has shown that it holds them. */
    private static final int TRUSTED_FOOTER_BYTES = 8 << 20;

    private final String location;
    private final FileBytes bytes;
    private final FileMetaData footer;
    private final SchemaNode schema;
    private final List<SchemaNode> columns;
    private final List<RowGroup> rowGroups;
    private final Map<SchemaNode, VariantLayout> layouts = new HashMap<>();

    private ParquetFile(
            String location, FileBytes bytes, FileMetaData footer, List<SchemaElement> elements) {
        this.location = location;
        this.bytes = bytes;
        this.footer = footer;
        List<SchemaNode> leaves = new ArrayList<>();
        this.schema = SchemaNode.parse(elements, leaves);
        this.columns = List.copyOf(leaves);
        List<RowGroup> groups = new ArrayList<>();
        long rows = 0;
        for (org.apache.parquet.format.RowGroup group : footer.row_groups) {
            groups.add(new RowGroup(bytes, columns, group, groups.size(), rows));
            rows += group.num_rows;
        }
        this.rowGroups = List.copyOf(groups);
    }

    /** Opens a file, and checks all of its footer. */
    public static ParquetFile open(InputFile file) throws IOException {
        return open(file, true);
    }

    /** Opens a file, and leaves what the footer says of a column until that column is used. */
    public static ParquetFile openLazily(InputFile file) throws IOException {
        return open(file, false);
    }

    /** The rows that a file's footer claims, at less cost than opening it. */
    public static long claimedRows(InputFile file) throws IOException {
        try (FileBytes bytes = new FileBytes(file)) {
            return readFooter(bytes).row_groups.stream().mapToLong(group -> group.num_rows).sum();
        } catch (RuntimeException e) {
            throw explain(file.location(), "", e);
        }
    }

    private static ParquetFile open(InputFile file, boolean checksAll) throws IOException {
        FileBytes bytes = new FileBytes(file);
        try {
            FileMetaData footer = readFooter(bytes);
            ParquetFile opened = new ParquetFile(file.location(), bytes, footer, footer.schema);
            // One column is enough to confirm each group's number of rows.
            int checked = Math.min(opened.columns.size(), checksAll ? Integer.MAX_VALUE : 1);
            for (RowGroup group : opened.rowGroups) {
                IntStream.range(0, checked).forEach(group::chunk);
            }
            return opened;
        } catch (RuntimeException e) {
            try (bytes) {
                throw explain(file.location(), "", e);
            }
        }
    }

    /**
     * This file with other names for some nodes of its schema, for a table that knows its columns
     * by id. Closing either file closes both.
     */
    public ParquetFile withNames(Map<SchemaNode, String> names) {
        List<SchemaElement> elements = new ArrayList<>();
        for (SchemaNode node : schema.depthFirst()) {
            String name = names.get(node);
            elements.add(name == null ? node.element() : node.element().deepCopy().setName(name));
        }
        return new ParquetFile(location, bytes, footer, elements);
    }

    public String location() {
        return location;
    }

    public long length() {
        return bytes.length();
    }

    /** The footer as the file has it. */
    public FileMetaData footer() {
        return footer;
    }

    public SchemaNode schema() {
        return schema;
    }

    /** The leaves of the schema, by column index. */
    public List<SchemaNode> columns() {
        return columns;
    }

    /** The layout of a Variant column, which each path and each row group of a scan asks for. */
    public VariantLayout layoutOf(SchemaNode variant) {
        return layouts.computeIfAbsent(variant, VariantLayouts::of);
    }

    public List<RowGroup> rowGroups() {
        return rowGroups;
    }

    /** The row groups that have rows for a split. */
    public List<RowGroup> rowGroups(FileSplit split) throws IOException {
        try {
            return rowGroups.stream().filter(split::hasRowsOf).toList();
        } catch (RuntimeException e) {
            throw explain(e);
        }
    }

    /**
     * Whether a column's minima and maxima follow the order of its type. The two known orders
     * differ only in NaN and in the sign of zero.
     */
    public boolean hasOrderedBounds(int column) {
        List<ColumnOrder> orders = footer.column_orders;
        return orders != null
                && column < orders.size()
                && (orders.get(column).isSetTYPE_ORDER()
                        || orders.get(column).isSetIEEE_754_TOTAL_ORDER());
    }

    public long rowCount() {
        return rowGroups.stream().mapToLong(RowGroup::rowCount).sum();
    }

    /** Turns what a row group, a layout or a cursor threw into an error that names this file. */
    public IOException explain(RuntimeException failure) {
        return explain(location, "", failure);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    /** The same, for a failure at a row, which is counted from 1. */
    public IOException explain(RuntimeException failure, long row) {
        return explain(location, " at row " + row, failure);
    }

    private static IOException explain(String location, String place, RuntimeException failure) {
        String start = "Cannot read " + Excerpts.escape(location) + place + ": ";
        if (failure instanceof UncheckedIOException failed) {
            return new IOException(start + failed.getMessage(), failed.getCause());
        }
        if (!(failure instanceof ParquetDecodingException || failure instanceof VariantException)) {
            return new IOException(start + failure, failure);
        }
        // Flink's clients show only the innermost cause, and that must name the file.
        IOException invalid = new InvalidParquetException(start + failure.getMessage());
        invalid.addSuppressed(failure);
        return invalid;
    }

    private static FileMetaData readFooter(FileBytes file) {
        long end = file.length() - TRAILER_BYTES;
        if (end < MAGIC.length()) {
            throw new ParquetDecodingException(
                    "It is not a Parquet file, as it has only " + file.length() + " bytes");
        }
        file.fetchTail();
        String magic = magicAt(file, file.length() - MAGIC.length());
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!magic.equals(MAGIC)) {
            throw new ParquetDecodingException(
                    magicAt(file, 0).equals(MAGIC)
                            ? "The Parquet file is truncated or unfinished: it has no footer"
                            : "It is not a Parquet file");
        }
        int size = Bytes.getInt(file.read(end, Integer.BYTES), 0);
        file.check(end - size, size);
        FileMetaData footer = null;
        for (long trusted = TRUSTED_FOOTER_BYTES; footer == null; trusted *= 4) {
            footer = FooterParser.parse(file.read(end - size, (int) Math.min(size, trusted)));
            if (footer == null && trusted >= size) {
                throw ThriftSkipper.damaged();
            }
        }
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        return footer;
    }

    private static String magicAt(FileBytes file, long offset) {
        return new String(file.read(offset, MAGIC.length()), StandardCharsets.ISO_8859_1);
    }

    private static ParquetDecodingException encrypted() {
        return new ParquetDecodingException("The file is encrypted, which is not supported");
    }
}
