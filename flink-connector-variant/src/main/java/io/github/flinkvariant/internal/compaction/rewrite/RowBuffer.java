package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Records the entries of one row as bytes, so that it can wait in a sort. An entry is its column,
 * then its kind with its repetition level, then what that kind holds.
 */
final class RowBuffer implements EntrySink {
    private static final int NULL = 0;
    private static final int NUMBER = 1;
    private static final int BYTES = 2;
    private static final int VARIANT = 3;
    private static final int KIND_BITS = 2;

    private final ByteBuilder entries = new ByteBuilder();

    /** Gives the recorded row, and starts the next. */
    byte[] finishRow() {
        byte[] row = entries.toByteArray();
        entries.clear();
        return row;
    }

    static void replay(byte[] row, EntrySink sink) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN);
        while (in.hasRemaining()) {
            int column = in.getInt();
            int header = in.getInt();
            int repetition = header >>> KIND_BITS;
            switch (header & ((1 << KIND_BITS) - 1)) {
                case NULL -> sink.writeNull(column, repetition, in.getInt());
                case NUMBER -> sink.writeNumber(column, repetition, in.getLong());
                case BYTES -> {
                    int length = in.getInt();
                    sink.writeBytes(column, repetition, row, skip(in, length), length);
                }
                default -> sink.writeVariant(column, repetition, readVariant(row, in));
            }
        }
    }

    @Override
    public void writeNull(int column, int repetitionLevel, int definitionLevel) {
        begin(column, NULL, repetitionLevel);
        entries.writeInt(definitionLevel);
    }

    @Override
    public void writeNumber(int column, int repetitionLevel, long bits) {
        begin(column, NUMBER, repetitionLevel);
        entries.writeLong(bits);
    }

    @Override
    public void writeBytes(int column, int repetitionLevel, byte[] bytes, int offset, int length) {
        begin(column, BYTES, repetitionLevel);
        append(bytes, offset, length);
    }

    @Override
    public void writeVariant(int column, int repetitionLevel, VariantValue value) {
        VariantMetadata metadata = value.metadata();
        begin(column, VARIANT, repetitionLevel);
        append(metadata.bytes(), metadata.offset(), metadata.sizeInBytes());
        append(value.bytes(), value.offset(), value.sizeInBytes());
    }

    private void begin(int column, int kind, int repetitionLevel) {
        entries.writeInt(column);
        entries.writeInt(repetitionLevel << KIND_BITS | kind);
    }

    private void append(byte[] bytes, int offset, int length) {
        entries.writeInt(length);
        entries.write(bytes, offset, length);
    }

    private static VariantValue readVariant(byte[] row, ByteBuffer in) {
        int metadataLength = in.getInt();
        VariantMetadata metadata =
                VariantMetadata.of(row, skip(in, metadataLength), metadataLength);
        int length = in.getInt();
        return VariantValue.of(metadata, row, skip(in, length), length);
    }

    /** Steps over some bytes, and returns where they start. */
    private static int skip(ByteBuffer in, int length) {
        int start = in.position();
        in.position(start + length);
        return start;
    }
}
