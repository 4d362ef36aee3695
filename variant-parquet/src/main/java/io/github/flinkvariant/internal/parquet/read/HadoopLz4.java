package io.github.flinkvariant.internal.parquet.read;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.parquet.Codec;
import java.nio.ByteBuffer;

/**
 * Parquet's deprecated codec LZ4. Hadoop writes blocks, each as its original size and some chunks,
 * and a chunk as its compressed size and raw LZ4. Old versions of parquet-cpp wrote raw LZ4 under
 * the same name, and only trying tells the two apart.
 */
final class HadoopLz4 implements PageCodec {
    /** LZ4 cannot give more bytes than this for one. */
    private static final int MAX_RATIO = 256;

    private final Lz4Decompressor lz4 = new Lz4Decompressor();

    @Override
    public void decompress(byte[] in, int offset, int length, int size, ByteBuilder out) {
        int start = out.size();
        if (size > (long) length * MAX_RATIO || !readBlocks(in, offset, length, size, out)) {
            out.truncate(start);
            Codec.LZ4_RAW.decompress(in, offset, length, size, out);
        }
    }

    /** False unless the input is blocks of just this size in all. */
    private boolean readBlocks(byte[] bytes, int offset, int stored, int size, ByteBuilder out) {
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, stored);
        int at = out.extend(size);
        int end = at + size;
        int blockEnd = at;
        while (in.remaining() >= Integer.BYTES) {
            int length = in.getInt();
            if (length < 0 || length > (at == blockEnd ? end - at : in.remaining())) {
                return false;
            }
            if (at == blockEnd) {
                blockEnd += length;
                continue;
            }
            try {
                at += lz4.decompress(bytes, in.position(), length, out.array(), at, blockEnd - at);
            } catch (MalformedInputException e) {
                return false;
            }
            in.position(in.position() + length);
        }
        return at == end && !in.hasRemaining();
    }
}
