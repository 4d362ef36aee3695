package io.github.flinkvariant.internal.parquet.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;
import shaded.parquet.org.apache.thrift.transport.TTransport;

/**
 * Parses parquet-java's structures. Its own entry points let a false length allocate 100 MB, and
 * intern every string of a footer.
 */
final class Thrift {
    /** Thrift takes a value that its enum lacks for no value, and says only this. */
    private static final String UNKNOWN_ENCODING = "Required field 'encoding' was not present";

    private Thrift() {}

    /** Fills a structure from a stream that knows how many bytes it has. */
    static <T extends TBase<?, ?>> T read(T structure, InputStream in) {
        return read(structure, in, TCompactProtocol::new);
    }

    private static <T extends TBase<?, ?>> T read(
            T structure, InputStream in, Function<TTransport, TProtocol> protocol) {
        try {
            int size = Math.max(1, in.available());
            TConfiguration limits =
                    new TConfiguration(size, size, TConfiguration.DEFAULT_RECURSION_DEPTH);
            structure.read(protocol.apply(new TIOStreamTransport(limits, in)));
            return structure;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (TException e) {
            if (String.valueOf(e.getMessage()).startsWith(UNKNOWN_ENCODING)) {
                throw new UnknownEncoding();
            }
            throw damaged(structure.getClass().getSimpleName(), e);
        }
    }

    /** Fills a part of a footer. An unknown encoding is refused only when a page of it is read. */
    static <T extends TBase<?, ?>> T read(T structure, byte[] bytes, int start, int end) {
        try {
            return read(structure, new Slice(bytes, start, end));
        } catch (UnknownEncoding e) {
            structure.clear();
            return read(structure, new Slice(bytes, start, end), WithoutEncodingStats::new);
        }
    }

    static ParquetDecodingException damaged(String structure, @Nullable Exception cause) {
        return new ParquetDecodingException(
                "The file is damaged: a " + structure + " cannot be parsed", cause);
    }

    private static final class UnknownEncoding extends ParquetDecodingException {
        private static final long serialVersionUID = 1L;

        UnknownEncoding() {
            super("A page has an encoding that is not supported, such as ALP");
        }
    }

    /** Has a column's counts of pages by encoding skipped, as a field of an unknown id. */
    private static final class WithoutEncodingStats extends TCompactProtocol {
        WithoutEncodingStats(TTransport transport) {
            super(transport);
        }

        @Override
        public TField readFieldBegin() throws TException {
            TField field = super.readFieldBegin();
            return field.id == ColumnMetaData._Fields.ENCODING_STATS.getThriftFieldId()
                    ? new TField(field.name, field.type, Short.MAX_VALUE)
                    : field;
        }
    }

    /** Thrift asks for one byte at a time, and the JDK's stream takes a lock for each. */
    private static final class Slice extends InputStream {
        private final byte[] bytes;
        private final int end;
        private int position;

        Slice(byte[] bytes, int start, int end) {
            this.bytes = bytes;
            this.position = start;
            this.end = end;
        }

        @Override
        public int available() {
            return end - position;
        }

        @Override
        public int read() {
            return position == end ? -1 : bytes[position++] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int size = Math.min(length, end - position);
            if (size == 1) {
                target[offset] = bytes[position];
            } else {
                System.arraycopy(bytes, position, target, offset, size);
            }
            position += size;
            return size == 0 && length > 0 ? -1 : size;
        }
    }
}
