package io.github.flinkvariant.internal.parquet.read;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.parquet.Codec;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses pages, also those of a codec that is read but never written. */
@FunctionalInterface
interface PageCodec {
    PageCodec NONE = Codec.NONE::decompress;

    /** See {@link Codec#decompress}. */
    void decompress(byte[] in, int offset, int length, int size, ByteBuilder out);

    static PageCodec of(CompressionCodec codec) {
        return codec == CompressionCodec.LZ4 ? new HadoopLz4() : Codec.of(codec)::decompress;
    }
}
