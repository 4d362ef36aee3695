package io.github.flinkvariant.internal.parquet.read.decoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.io.ParquetDecodingException;
import org.junit.jupiter.api.Test;

class HybridDecoderTest {
    private static final int COUNT = 3000;

    @Test
    void readsWhatParquetJavaWritesAtEveryWidthAsValuesAndAsRuns() throws IOException {
        Random random = new Random(1);
        for (int width = 1; width <= Integer.SIZE; width++) {
            long[] expected = new long[COUNT];
            byte[] bytes;
            try (RunLengthBitPackingHybridEncoder encoder =
                    new RunLengthBitPackingHybridEncoder(
                            width, 64, 1024, HeapByteBufferAllocator.getInstance())) {
                int value = 0;
                for (int i = 0; i < COUNT; i++) {
                    value =
                            random.nextInt(5) == 0
                                    ? random.nextInt() >>> Math.max(1, Integer.SIZE - width)
                                    : value;
                    encoder.writeInt(value);
                    expected[i] = value;
                }
                bytes = encoder.toBytes().toInputStream().readAllBytes();
            }

            long[] values = new long[COUNT];
            new HybridDecoder(input(bytes), width).read(values, COUNT);

            assertThat(values).as("width %d", width).isEqualTo(expected);
            if (width < Short.SIZE) {
                assertThat(inRuns(bytes, width)).as("runs of width %d", width).isEqualTo(expected);
            }
        }
    }

    @Test
    void readsTheDeprecatedPackingThatStartsAtTheHighestBit() {
        byte[] zeroToSeven = {0b00000101, 0b00111001, 0b01110111};
        long[] values = new long[8];

        HybridDecoder.ofLegacyBits(input(zeroToSeven), 3, 8).read(values, 8);

        assertThat(values).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    @Test
    void emptyRunsEndInAnError() {
        HybridDecoder decoder = new HybridDecoder(input(new byte[] {0, 0, 1, 1, 0, 0}), 1);

        assertThatThrownBy(() -> decoder.available(1)).isInstanceOf(ParquetDecodingException.class);
    }

    @Test
    void aColumnCannotStartInsideARow() {
        byte[] twoOnes = {2 << 1, 1};
        LevelRuns runs = new LevelRuns(1, 1);
        runs.startPage(
                new HybridDecoder(input(twoOnes), 1), new HybridDecoder(input(twoOnes), 1), 2, 0);

        assertThatThrownBy(runs::decode).hasMessageContaining("starts inside a row");
    }

    @Test
    void aLevelBeyondTheSchemaIsRefusedInEitherKindOfRun() {
        byte[] packedZeros = {1 << 1 | 1, 0};
        for (byte[] threes : new byte[][] {{8 << 1, 3}, {1 << 1 | 1, -1, -1}}) {
            LevelRuns runs = new LevelRuns(2, 1);
            runs.startPage(
                    new HybridDecoder(input(packedZeros), 1),
                    new HybridDecoder(input(threes), 2),
                    8,
                    0);

            assertThatThrownBy(runs::decode).hasMessageContaining("the level 3");
        }
    }

    /** Reads the bytes as definition levels. */
    private static long[] inRuns(byte[] bytes, int width) {
        LevelRuns runs = new LevelRuns((1 << width) - 1, 0);
        runs.startPage(
                new HybridDecoder(input(new byte[0]), 0),
                new HybridDecoder(input(bytes), width),
                COUNT,
                0);
        long[] levels = new long[COUNT];
        while (runs.decode()) {
            for (int run = 0; run < runs.count(); run++) {
                Arrays.fill(
                        levels,
                        runs.firstRow(run),
                        runs.lastRow(run) + 1,
                        runs.definitionLevel(run));
            }
        }
        return levels;
    }

    private static PageInput input(byte[] bytes) {
        return new PageInput(bytes, 0, bytes.length);
    }
}
