package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;

/**
 * Parses a footer but for its long lists, whose elements are parsed when they are first used. A
 * query reads a few of a shredded file's columns, and parsing all would cost more than those pages.
 */
final class FooterParser {
    private static final int SCHEMA_FIELD = 2;
    private static final int ROW_GROUPS_FIELD = 4;
    private static final int COLUMNS_FIELD = 1;

    private final byte[] bytes;
    private final ThriftSkipper in;

    /** The footer with the long lists empty. */
    private final ByteBuilder rest = new ByteBuilder();

    private int copied;

    private FooterParser(byte[] bytes) {
        this.bytes = bytes;
        this.in = new ThriftSkipper(bytes);
    }

    /** Null if the footer goes on past these bytes. */
    static @Nullable FileMetaData parse(byte[] bytes) {
        try {
            return new FooterParser(bytes).parse();
        } catch (ThriftSkipper.EndOfBytes e) {
            return null;
        }
    }

    private FileMetaData parse() {
        List<SchemaElement> schema = List.of();
        List<List<ColumnChunk>> chunks = new ArrayList<>();
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            if (field == SCHEMA_FIELD && in.isList()) {
                schema = cutList(SchemaElement::new);
            } else if (field == ROW_GROUPS_FIELD && in.isList()) {
                chunks.clear();
                for (int left = in.startStructs(); left > 0; left--) {
                    chunks.add(cutChunks());
                }
            } else {
                in.skipField();
            }
        }
        rest.write(bytes, copied, in.position() - copied);
        FileMetaData footer = Thrift.read(new FileMetaData(), rest.array(), 0, rest.size());
        footer.schema = schema;
        if (footer.row_groups.size() != chunks.size()) {
            throw ThriftSkipper.damaged();
        }
        for (int group = 0; group < chunks.size(); group++) {
            footer.row_groups.get(group).columns = chunks.get(group);
        }
        return footer;
    }

    private List<ColumnChunk> cutChunks() {
        List<ColumnChunk> chunks = List.of();
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            if (field == COLUMNS_FIELD && in.isList()) {
                chunks = cutList(ColumnChunk::new);
            } else {
                in.skipField();
            }
        }
        return chunks;
    }

    private <T extends TBase<?, ?>> List<T> cutList(Supplier<T> empty) {
        rest.write(bytes, copied, in.position() - copied);
        rest.write(ThriftSkipper.NO_STRUCTS);
        int count = in.startStructs();
        // It grows with the elements that are there, as the count may be false.
        int[] starts = {in.position()};
        for (int i = 1; i <= count; i++) {
            in.skipStruct();
            if (i == starts.length) {
                starts = Arrays.copyOf(starts, 2 * i);
            }
            starts[i] = in.position();
        }
        copied = in.position();
        return new Elements<>(bytes, starts, count, empty);
    }

    private static final class Elements<T extends TBase<?, ?>> extends AbstractList<T>
            implements RandomAccess {
        private final byte[] bytes;
        private final int[] starts;
        private final Supplier<T> empty;
        private final List<@Nullable T> parsed;

        Elements(byte[] bytes, int[] starts, int count, Supplier<T> empty) {
            this.bytes = bytes;
            this.starts = starts;
            this.empty = empty;
            this.parsed = new ArrayList<>(Collections.nCopies(count, null));
        }

        @Override
        public T get(int index) {
            T element = parsed.get(index);
            if (element == null) {
                element = Thrift.read(empty.get(), bytes, starts[index], starts[index + 1]);
                parsed.set(index, element);
            }
            return element;
        }

        @Override
        public int size() {
            return parsed.size();
        }
    }
}
