package io.github.flinkvariant.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeapSharesTest {
    private static final long MEBIBYTE = 1 << 20;

    @Test
    void manyWritersTogetherTakeAQuarterOfTheHeap() {
        HeapShares shares = new HeapShares(512 * MEBIBYTE);
        List<Object> writers = Stream.generate(Object::new).limit(16).toList();

        shares.join(writers.get(0));
        assertThat(shares.share()).isEqualTo(64 * MEBIBYTE);
        writers.forEach(shares::join);
        assertThat(shares.share()).isEqualTo(8 * MEBIBYTE);
        writers.subList(2, 16).forEach(shares::leave);
        assertThat(shares.share()).isEqualTo(64 * MEBIBYTE);
    }

    @Test
    void aLargeHeapDoesNotRaiseTheShareWithoutEnd() {
        assertThat(new HeapShares(65_536 * MEBIBYTE).share()).isEqualTo(256 * MEBIBYTE);
    }
}
