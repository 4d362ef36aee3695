package io.github.flinkvariant.parquet.read;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import org.apache.parquet.io.ParquetDecodingException;

/** Reads forward through the blocks of a {@link FetchPlan}, and lets go of those behind it. */
final class BlockStream extends InputStream {
    private final Deque<FetchPlan.Block> blocks;
    private final long end;
    private long position;

    BlockStream(Deque<FetchPlan.Block> blocks, FetchPlan.Range range) {
        this.blocks = blocks;
        this.position = range.start();
        this.end = range.end();
    }

    long position() {
        return position;
    }

    void seek(long target) {
        checkLength(target - position);
        position = target;
    }

    /** The next bytes, which are copied only if they span blocks. */
    ByteBuffer take(int length) {
        checkLength(length);
        if (length > 0 && position + length <= block().end) {
            FetchPlan.Block block = block();
            position += length;
            return ByteBuffer.wrap(block.bytes(), (int) (position - length - block.start), length);
        }
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            done += read(bytes, done, length - done);
        }
        return ByteBuffer.wrap(bytes);
    }

    @Override
    public int available() {
        return (int) Math.min(end - position, Integer.MAX_VALUE);
    }

    @Override
    public int read() {
        return position == end ? -1 : take(1).get() & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (position == end) {
            return -1;
        }
        FetchPlan.Block block = block();
        int size = (int) Math.min(length, Math.min(end, block.end) - position);
        System.arraycopy(block.bytes(), (int) (position - block.start), target, offset, size);
        position += size;
        return size;
    }

    private FetchPlan.Block block() {
        while (!blocks.isEmpty() && blocks.getFirst().end <= position) {
            blocks.removeFirst();
        }
        if (blocks.isEmpty() || blocks.getFirst().start > position) {
            throw new ParquetDecodingException("A page does not lie where the offset index says");
        }
        return blocks.getFirst();
    }

    private void checkLength(long length) {
        if (length < 0 || length > end - position) {
            throw new ParquetDecodingException("A page lies outside its column chunk");
        }
    }
}
