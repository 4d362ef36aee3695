package io.github.flinkvariant.internal.parquet.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Parses parquet-java's structures. Its own entry points let a false length allocate 100 MB, and
 * intern every string of a footer.
 */
final class Thrift {
    private Thrift() {}

    /** Fills a structure from a stream that knows how many bytes it has. */
    static <T extends TBase<?, ?>> T read(T structure, InputStream in) {
        try {
            int size = Math.max(1, in.available());
            TConfiguration limits =
                    new TConfiguration(size, size, TConfiguration.DEFAULT_RECURSION_DEPTH);
            structure.read(new TCompactProtocol(new TIOStreamTransport(limits, in)));
            return structure;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (TException e) {
            throw damaged(structure.getClass().getSimpleName(), e);
        }
    }

    static <T extends TBase<?, ?>> T read(T structure, byte[] bytes, int start, int end) {
        return read(structure, new Slice(bytes, start, end));
    }

    static ParquetDecodingException damaged(String structure, @Nullable Exception cause) {
        return new ParquetDecodingException(
                "The file is damaged: a " + structure + " cannot be parsed", cause);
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
