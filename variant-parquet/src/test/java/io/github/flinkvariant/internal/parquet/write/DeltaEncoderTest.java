package io.github.flinkvariant.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.parquet.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** parquet-java decodes what the encoder writes. */
class DeltaEncoderTest {
    private static final int[] COUNTS = {1, 2, 32, 33, 128, 129, 130, 1000};

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void longsOfEveryWidthComeBack(boolean aligns) throws IOException {
        for (long[] values : cases(Long.SIZE)) {
            ByteBuilder page = new ByteBuilder();
            new DeltaEncoder(aligns).writeLongs(values, values.length, page);

            ValuesReader reader = readAll(page, values.length);
            assertThat(LongStream.generate(reader::readLong).limit(values.length).toArray())
                    .isEqualTo(values);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void intsOfEveryWidthComeBack(boolean aligns) throws IOException {
        for (long[] longs : cases(Integer.SIZE)) {
            int[] values = LongStream.of(longs).mapToInt(Math::toIntExact).toArray();
            ByteBuilder page = new ByteBuilder();
            new DeltaEncoder(aligns).writeInts(values, values.length, page);

            ValuesReader reader = readAll(page, values.length);
            assertThat(IntStream.generate(reader::readInteger).limit(values.length).toArray())
                    .isEqualTo(values);
        }
    }

    @Test
    void alignedLengthsCompressBetter() {
        SplittableRandom random = new SplittableRandom(1);
        int[] lengths =
                IntStream.generate(() -> 40 + (int) (4 * random.nextGaussian()))
                        .limit(20_000)
                        .toArray();

        assertThat(compressedSize(lengths, true))
                .isLessThan(compressedSize(lengths, false) * 9 / 10);
    }

    private static int compressedSize(int[] values, boolean aligns) {
        ByteBuilder page = new ByteBuilder();
        ByteBuilder compressed = new ByteBuilder();
        new DeltaEncoder(aligns).writeInts(values, values.length, page);
        Codec.ZSTD.compress(page.array(), 0, page.size(), 3, compressed);
        return compressed.size();
    }

    /** Strings follow their lengths, so a reader must find the end of those just where it is. */
    private static ValuesReader readAll(ByteBuilder page, int count) throws IOException {
        ByteBufferInputStream in = ByteBufferInputStream.wrap(ByteBuffer.wrap(page.toByteArray()));
        ValuesReader reader = new DeltaBinaryPackingValuesReader();
        reader.initFromPage(count, in);
        assertThat(in.available()).isZero();
        return reader;
    }

    private static List<long[]> cases(int maxWidth) {
        SplittableRandom random = new SplittableRandom(1);
        List<long[]> cases = new ArrayList<>();
        for (int count : COUNTS) {
            cases.add(LongStream.range(0, count).map(i -> 7 - 3 * i).toArray());
            for (int width = 1; width <= maxWidth; width++) {
                int shift = Long.SIZE - width;
                cases.add(random.longs(count).map(value -> value >> shift).toArray());
            }
        }
        return cases;
    }
}
