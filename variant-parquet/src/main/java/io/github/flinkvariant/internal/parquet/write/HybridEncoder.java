package io.github.flinkvariant.internal.parquet.write;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import java.util.Arrays;

/**
 * Parquet's hybrid of run-length encoding and bit-packing, for levels and dictionary ids. It takes
 * a run in constant time, where parquet-java's encoder takes one value at a time.
 */
final class HybridEncoder {
    private static final int GROUP = 8;
    private static final int MAX_SHORT_RUN = 63;

    /**
     * A shorter run is packed: the codec shrinks it better than it does an interrupted sequence.
     */
    private static final int MIN_RUN = 64;

    /** How many values are looked at together for the start of a run. */
    private static final int STRIDE = 32;

    private ByteBuilder out = new ByteBuilder();
    private int bitWidth;

    private int[] literals = new int[64];
    private int literalCount;

    void begin(int width, ByteBuilder target) {
        out = target;
        bitWidth = width;
    }

    /** Adds a run. Equal neighbours are not joined. */
    void add(int value, int count) {
        if (count < MIN_RUN) {
            addLiterals(value, count);
        } else {
            // Only whole groups can be packed, so the run gives up values to fill the last.
            int padding = literalCount > 1 ? -literalCount & (GROUP - 1) : 0;
            addLiterals(value, padding);
            writeLiterals();
            writeRun(value, count - padding);
        }
    }

    void addAll(int[] values, int from, int to) {
        int start = from;
        while (start < to) {
            // Finding only long runs keeps this loop free of unpredictable branches.
            int end = Math.min(to, start + STRIDE);
            int differences = 0;
            for (int i = start; i < end; i++) {
                differences |= values[i] ^ values[start];
            }
            if (differences == 0) {
                while (end < to && values[end] == values[start]) {
                    end++;
                }
                add(values[start], end - start);
            } else {
                reserve(end - start);
                System.arraycopy(values, start, literals, literalCount, end - start);
                literalCount += end - start;
            }
            start = end;
        }
    }

    void finish() {
        addLiterals(0, literalCount > 1 ? -literalCount & (GROUP - 1) : 0);
        writeLiterals();
    }

    private void addLiterals(int value, int count) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            literals[literalCount + i] = value;
        }
        literalCount += count;
    }

    private void reserve(int count) {
        if (literalCount + count > literals.length) {
            literals = Arrays.copyOf(literals, Math.max(literalCount + count, literals.length * 2));
        }
    }

    private void writeLiterals() {
        if (literalCount == 1) {
            writeRun(literals[0], 1);
        } else if (literalCount > 1) {
            BitPacker.writeVarint(literalCount / GROUP << 1 | 1, out);
            BitPacker.pack(literals, literalCount, bitWidth, out);
        }
        literalCount = 0;
    }

    /** Writes a run as a run, however short. No added values may be pending. */
    void writeRun(int value, int count) {
        if (count <= MAX_SHORT_RUN && bitWidth <= Byte.SIZE) {
            int at = out.extend(2);
            out.array()[at] = (byte) (count << 1);
            out.array()[at + 1] = (byte) value;
            return;
        }
        BitPacker.writeVarint((long) count << 1, out);
        for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
            out.write(value >>> shift);
        }
    }
}
